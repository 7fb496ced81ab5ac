"""An engine that misbehaves at its first `go`, in the way that its first argument names."""

import os
import subprocess
import sys
import time

fault, pid_file = sys.argv[1:]
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"], stdout=subprocess.DEVNULL)
with open(pid_file, "a") as file:
    print(os.getpid(), child.pid, file=file)

for line in sys.stdin:
    word = line.split()[0]
    if word in ("5duci", "ugi", "uci", "isready"):
        print("readyok" if word == "isready" else f"{word}ok", flush=True)
    elif word != "go":
        continue
    elif fault == "crash":
        sys.exit(3)
    elif fault == "hang":
        time.sleep(300)
    elif fault in ("flood", "one-long-line"):
        while True:
            sys.stdout.write("info string more" + ("\n" if fault == "flood" else "." * 10_000))
    else:
        print(
            {
                "illegal": "bestmove (0T1)a1a8",
                "none": "nobestmove",
                "dice": "bestmove b1@=F",
                "null": "bestmove 0000",
            }[fault],
            flush=True,
        )
