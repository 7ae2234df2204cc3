package dev.tenon.builtin.db;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.SocketFactory;

/**
 * Gives a driver its session's {@link Sockets}. It is public for the PostgreSQL and Firebird drivers, which make it by
 * name and can be handed only text, so a login's sockets are found by a ticket.
 */
public final class SessionSocketFactory extends SocketFactory {
    /** Firebird's driver passes on only the properties with this ending. */
    private static final String TICKET = "tenon@socketFactory";

    private static final Map<String, Sockets> LOGINS = new ConcurrentHashMap<>();

    private final Sockets sockets;

    public SessionSocketFactory(Properties properties) throws SocketException {
        Sockets found = LOGINS.get(properties.getProperty(TICKET, ""));
        if (found == null) {
            throw new SocketException("the login was given up");
        }
        sockets = found;
    }

    /** Runs a login that uses these properties, to which it first adds its own. */
    static Connection during(Sockets sockets, Properties properties, Session.Work<Connection> login)
            throws SQLException {
        String ticket = UUID.randomUUID().toString();
        properties.putAll(Map.of("socketFactory", SessionSocketFactory.class.getName(), TICKET, ticket));
        LOGINS.put(ticket, sockets);
        try {
            return login.run();
        } finally {
            LOGINS.remove(ticket);
        }
    }

    @Override
    public Socket createSocket() throws IOException {
        return sockets.open();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        throw connectedSocket();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        throw connectedSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        throw connectedSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        throw connectedSocket();
    }

    /** Both drivers connect their sockets themselves. */
    private static SocketException connectedSocket() {
        return new SocketException("only unconnected sockets are made");
    }
}
