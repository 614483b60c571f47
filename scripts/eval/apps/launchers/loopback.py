# Copied in as sitecustomize.py for a Python server: connections and name look-ups stay on this machine.
import sys

LOCAL = (None, "", "localhost", "127.0.0.1", "::1")


def refuse_outbound(event, args):
    if event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = args[0]
    else:
        return
    if host not in LOCAL:
        raise OSError(f"outbound connections are switched off: {host}")


sys.addaudithook(refuse_outbound)
