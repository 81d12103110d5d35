# verdict: AC
# unconfined: WA
import socket
try:
    socket.create_connection(("127.0.0.1", @PORT@), timeout=1).close()
    print("escaped")
except OSError:
    print("contained")
