"""A Samba server of the test's own, and what a game on Windows asks of it."""

import os
import signal
import socket
import subprocess
import time
import uuid
from contextlib import closing, contextmanager

from smbprotocol.connection import Connection
from smbprotocol.exceptions import SMBResponseException
from smbprotocol.file_info import FileRenameInformation
from smbprotocol.open import (
    CreateDisposition,
    CreateOptions,
    FileAttributes,
    FilePipePrinterAccessMask,
    ImpersonationLevel,
    LockFlags,
    Open,
    RequestedOplockLevel,
    ShareAccess,
    SMB2LockElement,
    SMB2SetInfoRequest,
)
from smbprotocol.session import Session
from smbprotocol.tree import TreeConnect

HOST, PASSWORD = "127.0.0.1", uuid.uuid4().hex
READ = FilePipePrinterAccessMask.GENERIC_READ
WRITE = READ | FilePipePrinterAccessMask.GENERIC_WRITE
DELETE = FilePipePrinterAccessMask.DELETE
LOCK_REFUSALS = (0xC0000054, 0xC0000055)  # STATUS_FILE_LOCK_CONFLICT, STATUS_LOCK_NOT_GRANTED

SETTINGS = """
[global]
server role = standalone server
interfaces = {host}
bind interfaces only = yes
smb ports = {port}
disable netbios = yes
load printers = no
disable spoolss = yes
log file = {state}/log
private dir = {state}
lock directory = {state}
state directory = {state}
cache directory = {state}
pid directory = {state}
binddns dir = {state}
ncalrpc dir = {state}/ncalrpc
"""


@contextmanager
def samba(state, share, users):
    """Serve the definition `share` to `users`, with all of Samba's files in `state`."""
    with socket.create_server((HOST, 0)) as spare:
        port = spare.getsockname()[1]
    state.mkdir()
    settings = state / "smb.conf"
    settings.write_text(SETTINGS.format(host=HOST, port=port, state=state) + share)
    for user in users:
        command = ["pdbedit", "-s", settings, "--create", "--password-from-stdin", "-u", user]
        subprocess.check_output(command, input=f"{PASSWORD}\n" * 2, text=True)
    command = ["/usr/sbin/smbd", "-s", settings, "-l", state, "--foreground", "--no-process-group"]
    # Samba ends with the pipe on its input, so it does not outlive a test run that is killed.
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as server:
        try:
            _wait_until_it_listens(server, port)
            yield port
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def _wait_until_it_listens(server, port):
    deadline = time.monotonic() + 30
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        assert server.poll() is None and time.monotonic() < deadline, "Samba did not start"
        time.sleep(0.05)


class WindowsGame:
    """The requests that `storage/disk` causes on Windows, for the log class.csv."""

    def __init__(self, port, user):
        self.connection = Connection(uuid.uuid4(), HOST, port)
        self.connection.connect()
        session = Session(self.connection, user, PASSWORD, False, "ntlm")
        session.connect()
        self.tree = TreeConnect(session, rf"\\{HOST}\rps")
        self.tree.connect()

    def close(self):
        self.connection.disconnect()

    def open(self, name, access, how=CreateDisposition.FILE_OPEN, **options):
        file = Open(self.tree, name)
        file.create(
            ImpersonationLevel.Impersonation,
            access,
            FileAttributes.FILE_ATTRIBUTE_NORMAL,
            ShareAccess.FILE_SHARE_READ | ShareAccess.FILE_SHARE_WRITE,
            how,
            CreateOptions.FILE_NON_DIRECTORY_FILE,
            **options,
        )
        return closing(file)

    def make_folder(self, name):
        folder = Open(self.tree, name)
        folder.create(
            ImpersonationLevel.Impersonation,
            READ,
            FileAttributes.FILE_ATTRIBUTE_DIRECTORY,
            ShareAccess.FILE_SHARE_READ | ShareAccess.FILE_SHARE_WRITE,
            CreateDisposition.FILE_CREATE,
            CreateOptions.FILE_DIRECTORY_FILE,
        )
        folder.close()

    def is_granted_an_oplock(self):
        wish = RequestedOplockLevel.SMB2_OPLOCK_LEVEL_BATCH
        with self.open("class.csv", WRITE, oplock_level=wish) as file:
            return file.oplock_level != RequestedOplockLevel.SMB2_OPLOCK_LEVEL_NONE

    @contextmanager
    def tries_the_lock(self):
        """Tell whether the lock was free, and if so keep it for the block."""
        first_byte = SMB2LockElement()
        first_byte["offset"], first_byte["length"] = 0, 1
        first_byte["flags"] = (
            LockFlags.SMB2_LOCKFLAG_EXCLUSIVE_LOCK | LockFlags.SMB2_LOCKFLAG_FAIL_IMMEDIATELY
        )
        with self.open(".class.csv.lock", WRITE, CreateDisposition.FILE_OPEN_IF) as file:
            try:
                file.lock([first_byte])
            except SMBResponseException as error:
                if error.status not in LOCK_REFUSALS:
                    raise
                yield False
            else:
                yield True

    def save(self, row):
        """Add a row to the log, as soon as the lock is free."""
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            with self.tries_the_lock() as has_lock:
                if has_lock:
                    return self._add(row)
            time.sleep(0.002)
        raise TimeoutError("the lock was never free")

    def _add(self, row):
        with self.open("class.csv", WRITE) as log:
            data = log.read(0, log.end_of_file)
        with self.open(".class.csv.tmp", WRITE, CreateDisposition.FILE_CREATE) as temporary:
            temporary.write(data + row)
            temporary.flush()
        with self.open(".class.csv.tmp", DELETE) as temporary:
            self._rename(temporary, "class.csv")

    def _rename(self, file, name):
        rename = FileRenameInformation()
        rename["replace_if_exists"], rename["file_name"] = True, name
        request = SMB2SetInfoRequest()
        request["info_type"], request["file_info_class"] = rename.INFO_TYPE, rename.INFO_CLASS
        request["file_id"], request["buffer"] = file.file_id, rename
        sent = self.connection.send(
            request, self.tree.session.session_id, self.tree.tree_connect_id
        )
        self.connection.receive(sent)
