"""Runs a bot's command, and ends it with all its children when standard input closes.

That happens however Foresight ends, a kill included, so no bot is left behind. It is run as a
script and uses the standard library alone.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress


def main(command: list[str]) -> None:
    try:
        bot = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        sys.exit(f"cannot start {command[0]}: {error.strerror}")

    def end() -> None:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(bot.pid)], capture_output=True)
        else:
            with suppress(OSError):
                os.killpg(bot.pid, signal.SIGKILL)

    def end_with_foresight() -> None:
        os.read(0, 1)
        end()

    threading.Thread(target=end_with_foresight, daemon=True).start()
    status = bot.wait()
    end()
    os._exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    main(sys.argv[1:])
