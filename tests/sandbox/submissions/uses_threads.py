# verdict: AC
import threading

threading.Timer(0.01, print, ["contained"]).start()
