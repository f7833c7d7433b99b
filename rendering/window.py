"""A desktop window that shows frames, for `render_mode="human"`."""

import numpy as np

TITLE = "logikato"


class Window:
    """A window that shows one frame at a time. Get one from `Window.open()`."""

    def __init__(self) -> None:
        import tkinter

        self._root = tkinter.Tk(className=TITLE)
        self._root.title(TITLE)
        self._root.resizable(False, False)
        self._root.protocol("WM_DELETE_WINDOW", self.close)
        self._photo = tkinter.PhotoImage(master=self._root)
        tkinter.Label(self._root, image=self._photo, borderwidth=0).pack()
        self._is_open = True

    @staticmethod
    def open() -> "Window | None":
        """Open a window, if that is possible.

        Returns:
            The window, or None without a display or in a Python that was built without tkinter.
        """
        try:
            from tkinter import TclError
        except ImportError:
            return None
        try:
            return Window()
        except TclError:
            return None

    def show(self, frame: np.ndarray) -> None:
        """Show a frame and return at once. This does nothing once the window has been closed.

        Args:
            frame: RGB bytes of the shape (height, width, 3), as `render_image` gives them.
        """
        if self._is_open:
            height, width, _ = frame.shape
            ppm = b"P6 %d %d 255\n" % (width, height) + frame.tobytes()
            self._photo.configure(data=ppm, format="PPM", width=width, height=height)
            self._root.update()

    def close(self) -> None:
        """Remove the window. Closing twice is harmless."""
        if self._is_open:
            self._is_open = False
            self._root.destroy()
