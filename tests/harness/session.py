"""Boots Anki once for all tests, and puts it back in order after each."""

import contextlib
import os
import shutil
import sys
from pathlib import Path

import aqt
from aqt.qt import QApplication, QDialog, QMessageBox, QTimer, sip
from aqt.utils import closeTooltip

from tests.harness.gui import Gui
from tests.harness.watchdog import Watchdog
from tools import scratch_anki
from tools.build import build

_GO_AHEAD = (
    QMessageBox.ButtonRole.DestructiveRole,
    QMessageBox.ButtonRole.YesRole,
    QMessageBox.ButtonRole.AcceptRole,
)


@contextlib.contextmanager
def running_anki(folder):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    package = build(folder)
    with _own_error_handling():
        mw = scratch_anki.start(folder / "base")
    gui = Gui(mw, None, Watchdog(), folder)
    try:
        with gui.watchdog.failing_on_errors():
            try:
                gui.addon = scratch_anki.install_addon(mw, package)
            finally:
                gui.wait_until(lambda: mw.state == "deckBrowser")
        gui.set_dark(False)
        gui.first_profile = dict(mw.pm.profile)
        yield gui
    finally:
        gui.watchdog.stop()
        # Any other way out crashes the web engine.
        with _own_error_handling():
            QTimer.singleShot(0, mw.unloadProfileAndExit)
            mw.app.exec()


@contextlib.contextmanager
def _own_error_handling():
    """Anki replaces these when it starts and stops, to show errors in a modal box."""
    stderr, excepthook = sys.stderr, sys.excepthook
    try:
        yield
    finally:
        sys.stderr, sys.excepthook = stderr, excepthook


def reset(gui):
    """Close every window, then reopen the profile with no notes and default settings."""
    mw = gui.mw
    with gui.watchdog.failing_on_errors():
        gui.wait_for_ops()
        _close_windows(gui)
        gui.wait_for_ops()
        if mw.col:
            mw.moveToState("deckBrowser")
            gui.wait_for_ops()
            unloaded = []
            mw.unloadProfile(lambda: unloaded.append(True))
            if not unloaded:
                gui.wait_until(unloaded.copy)
        for path in Path(mw.pm.profileFolder()).glob("collection.*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        mw.pm.profile = dict(gui.first_profile)
        mw.addonManager.writeConfig(gui.addon, {})
        mw.loadProfile()
        gui.set_dark(False)
        gui.wait_for_ops()


def _close_windows(gui):
    closeTooltip()
    asked = []

    def close_next():
        windows = gui.windows()
        modal = QApplication.activeModalWidget()
        waiting = [w for w in ([modal] if modal else windows) if w not in asked]
        if waiting and not sip.isdeleted(waiting[0]):
            asked.append(waiting[0])
            _close(waiting[0])
        return not windows and aqt.dialogs.allClosed()

    # A timer as well, because closing one window may block on a question about unsaved text.
    timer = QTimer()
    timer.timeout.connect(lambda: QApplication.activeModalWidget() and close_next())
    timer.start(20)
    try:
        gui.wait_until(close_next)
    finally:
        timer.stop()


def _close(window):
    if isinstance(window, QMessageBox):
        buttons = [
            b for role in _GO_AHEAD for b in window.buttons() if window.buttonRole(b) == role
        ]
        buttons[0].click() if buttons else window.done(0)
    elif isinstance(window, aqt.mw.ProfileManager):
        window.closeWithoutQuitting()
    elif not window.close() and isinstance(window, QDialog):
        window.reject()
