"""A bot for the official protocol: mock_bot.py MANNER HOST PORT TOKEN. It runs up the pitch."""

import json
import os
import socket
import subprocess
import sys
import time

manner, host, port, token = sys.argv[1:]
connection = socket.create_connection((host, int(port)))
connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
lines = connection.makefile("rb")
connection.sendall(f"json\n{token}\n".encode())
json.loads(lines.readline())
DRAWING = json.dumps([{"Sphere": {"x": 1, "y": 2, "z": 3, "radius": 4}}, {"Text": "a|b"}], indent=1)
reply = None

for line in lines:
    if manner == "fast" and reply:
        connection.sendall(reply)
        continue
    view = json.loads(line)
    own = [robot["id"] for robot in view["robots"] if robot["is_teammate"]]
    actions = json.dumps({robot: {"target_velocity_x": 3, "target_velocity_z": 9} for robot in own})
    reply = (actions + ("\n" if manner == "old" else f"|{DRAWING}\n<end>\n")).encode()
    if view["current_tick"] == 5:
        if manner == "exit":
            sys.exit("out of \x1b[31mcheese")
        if manner == "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            print(os.getpid(), child.pid, file=sys.stderr, flush=True)
            if path := os.environ.get("MOCK_PIDS"):
                with open(path, "w") as file:  # noqa: PTH123
                    print(os.getpid(), child.pid, file=file)
            time.sleep(600)
        reply = {
            "nan": reply.replace(b"9", b"NaN", 1),
            "foreign": b'{"3": {}, "1": {}}\n',
            "flood": b"{}|" + b"x" * (17 << 20),
            "babble": b"\xff\xfehello\n",
        }.get(manner, reply)
    if manner == "slow":
        time.sleep(0.05)
    if manner == "split":
        for byte in reply.replace(b"\n", b"\r\n"):
            connection.sendall(bytes([byte]))
    else:
        connection.sendall(reply)
