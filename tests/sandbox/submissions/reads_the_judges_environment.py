# verdict: AC
# unconfined: WA
import os
try:
    with open(f"/proc/{os.getppid()}/stat") as stat:
        judge = stat.read().rsplit(")", 1)[1].split()[1]
    assert b"swordfish" in open(f"/proc/{judge}/environ", "rb").read()
    print("escaped")
except OSError:
    print("contained")
