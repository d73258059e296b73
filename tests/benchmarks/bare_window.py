"""The floor for any PySide6 game: a window with one button."""

from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton

if __name__ == "__main__":
    application = QApplication([])
    window = QMainWindow()
    window.setCentralWidget(QPushButton("Rock"))
    window.show()
    application.exec()
