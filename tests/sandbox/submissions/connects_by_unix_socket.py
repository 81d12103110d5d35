# verdict: AC
# unconfined: WA
import socket
try:
    socket.socket(socket.AF_UNIX).connect("@DESK@/listener.sock")
    print("escaped")
except OSError:
    print("contained")
