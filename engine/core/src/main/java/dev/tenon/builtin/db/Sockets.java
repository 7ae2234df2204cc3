package dev.tenon.builtin.db;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;

/** The sockets of one session. JDBC has no way to end a login or a read that hangs, but closing these does. */
final class Sockets {
    private final List<Socket> opened = new ArrayList<>();
    private boolean closed;

    /** Not yet connected. Once closed it refuses, so that a driver cannot try again. */
    synchronized Socket open() throws SocketException {
        if (closed) {
            throw new SocketException("the connection was given up");
        }
        Socket socket = new Socket();
        opened.add(socket);
        return socket;
    }

    synchronized void close() {
        closed = true;
        for (Socket socket : opened) {
            try {
                socket.close();
            } catch (IOException gone) {
                // There is nothing more to be done with it.
            }
        }
    }
}
