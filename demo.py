"""`make demo`: the three commands that take a blank virtual board to a verified show."""

import subprocess
import sys

GLOWMAZE = [sys.executable, "-m", "glowmaze"]


def main() -> int:
    print("$ glowmaze emulate", flush=True)
    # Piping its errors also keeps it from drawing a second panel over the one that `run` draws.
    with subprocess.Popen(
        [*GLOWMAZE, "emulate"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as board:
        try:
            assert board.stdout
            port = board.stdout.readline().strip()
            print(port)
            if not port.startswith("/"):
                return board.wait()
            for command in (["flash", "--port", port], ["run", "--port", port]):
                print("$ glowmaze", *command, flush=True)
                if status := subprocess.call([*GLOWMAZE, *command]):
                    return status
            return 0
        except KeyboardInterrupt:
            return 130
        finally:
            board.terminate()


if __name__ == "__main__":
    sys.exit(main())
