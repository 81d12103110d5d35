import time


def spin(round):
    began = time.process_time()
    while time.process_time() - began < 0.2:
        pass
    return (time.process_time() - began) * 1000
