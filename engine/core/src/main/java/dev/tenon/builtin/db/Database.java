package dev.tenon.builtin.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Failures;
import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Passwords;
import dev.tenon.graph.Project;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. Making one contacts nothing. */
public final class Database {
    public static final Attribute CONNECTION = Attribute.of(
                    "dbConnection",
                    "Connection",
                    Attribute.Kind.CONNECTION,
                    "A connection's id, a JDBC URL, or a URL such as postgres://user@host:5432/db.")
            .required();

    private static final String SQLITE = "jdbc:sqlite:";
    private static final Pattern SHORT_URL =
            Pattern.compile("(?is)(postgres|postgresql|firebird|mariadb|mysql)://(?:([^:@/]*)(?::(.*))?@)?([^@]*)");
    private static final Map<Path, URLClassLoader> DRIVER_JARS = new ConcurrentHashMap<>();

    private final String url;
    private final Dialect dialect;
    private final Properties login = new Properties();
    private final @Nullable Path driverJar;

    private Database(Map<String, String> settings, Project project) {
        String written = requireNonNullElse(settings.get("dbURL"), settings.getOrDefault("url", ""))
                .strip();
        Matcher parts = SHORT_URL.matcher(written);
        if (parts.matches()) {
            written = "jdbc:" + parts.group(1).toLowerCase(Locale.ROOT).replaceFirst("^postgres$", "postgresql") + "://"
                    + parts.group(4);
            Optional.ofNullable(parts.group(2)).ifPresent(user -> login.put("user", decoded(user)));
            Optional.ofNullable(parts.group(3)).ifPresent(password -> login.put("password", decoded(password)));
        }
        url = resolved(written.replaceFirst("^sqlite:(//)?", SQLITE), project);
        if (!url.startsWith("jdbc:")) {
            throw new TenonException(
                    "the URL must start with jdbc:, postgres://, mariadb://, mysql://, firebird:// or sqlite:");
        }
        dialect = Dialect.of(url);
        for (String name : List.of("user", "password")) {
            if (!settings.getOrDefault(name, "").isEmpty()) {
                login.put(name, settings.get(name));
            }
        }
        String jar = settings.getOrDefault("driverLibrary", "");
        driverJar = jar.isBlank() ? null : project.resolve(jar.strip());
    }

    /** @param connection a {@code Connection}'s id or name, or a URL; parameters must already be expanded */
    public static Database of(Graph graph, Project project, String connection) {
        for (Element element : graph.globals("Connection")) {
            if (element.setting("id").equals(connection)
                    || element.setting("name").equals(connection)) {
                return of(element, project);
            }
        }
        if (!connection.contains(":")) {
            throw new TenonException("there is no connection " + Values.quoted(connection)
                    + Names.didYouMean(
                            connection,
                            graph.globals("Connection").stream()
                                    .map(element -> element.setting("id"))
                                    .toList()));
        }
        return new Database(Map.of("dbURL", connection), project);
    }

    /** From a {@code Connection} element: {@code dbURL}, {@code user}, {@code password} and {@code driverLibrary}. */
    public static Database of(Element connection, Project project) {
        Map<String, String> settings = new HashMap<>();
        if (!connection.setting("dbConfig").isBlank()) {
            Path file = project.resolve(project.expand(connection.setting("dbConfig")));
            try (InputStream in = Files.newInputStream(file)) {
                Properties config = new Properties();
                config.load(in);
                config.stringPropertyNames().forEach(name -> settings.put(name, config.getProperty(name)));
            } catch (IOException e) {
                throw Failures.reading(file, e);
            }
        }
        settings.putAll(connection.settings());
        settings.keySet().retainAll(Set.of("dbURL", "url", "user", "password", "driverLibrary"));
        settings.replaceAll((name, value) -> project.expand(value));
        return new Database(settings, project);
    }

    static Database of(Binder binder) {
        String connection = binder.settings().text(CONNECTION);
        try {
            return of(binder.graph(), binder.project(), connection);
        } catch (TenonException e) {
            throw new SettingException(CONNECTION, e.getMessage());
        }
    }

    /** A connection for a node's summary, without user, password or options. */
    static String summary(Settings settings) {
        return settings.unexpanded(CONNECTION).replaceFirst("[?;].*", "").replaceFirst(".*[/@]|^jdbc:\\w+:", "");
    }

    Dialect dialect() {
        return dialect;
    }

    /** The file of an SQLite database that is named by its path. */
    Optional<Path> file() {
        return Optional.of(url)
                .filter(named -> named.startsWith(SQLITE))
                .map(named -> named.substring(SQLITE.length()).replaceFirst("\\?.*", ""))
                .filter(path -> !path.isEmpty() && !path.startsWith(":") && !path.startsWith("file:"))
                .map(Path::of);
    }

    /** Equal for two nodes that log in to one database as one user. */
    String identity() {
        return url + " " + login.getProperty("user");
    }

    /**
     * Opens a connection that commits only when told to. The PostgreSQL and Firebird drivers take their sockets from
     * those given; a driver from a jar makes its own.
     */
    Connection connect(boolean readOnly, Duration timeout, Sockets sockets) throws SQLException {
        Properties fixed = new Properties();
        fixed.putAll(dialect.essentials(readOnly));
        fixed.putAll(login);
        // Drivers let the URL win over the properties, so what must hold is taken out of it.
        String address =
                withoutOptions(driverJar == null ? dialect.forIncludedDriver(url) : url, fixed.stringPropertyNames());
        Properties properties = new Properties();
        properties.putAll(dialect.defaults(url));
        properties.putAll(fixed);
        Driver driver = driver();
        Connection connection = driverJar == null && dialect.takesSocketFactory()
                ? SessionSocketFactory.during(sockets, properties, () -> driver.connect(address, properties))
                : driver.connect(address, properties);
        if (connection == null) {
            throw new SQLException("the driver does not take this URL");
        }
        try {
            dialect.begin(connection, readOnly, timeout);
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private static String withoutOptions(String url, Set<String> names) {
        int start = url.indexOf('?');
        if (start < 0) {
            return url;
        }
        String kept = Stream.of(url.substring(start + 1).split("&", -1))
                .filter(option -> names.stream().noneMatch(option.replaceFirst("(?s)=.*", "")::equalsIgnoreCase))
                .collect(Collectors.joining("&"));
        return url.substring(0, start) + (kept.isEmpty() ? "" : "?" + kept);
    }

    /** The database's own failure, where the driver has wrapped it in that of a batch. */
    static SQLException innermost(SQLException e) {
        return e.getNextException() != null
                ? e.getNextException()
                : e instanceof BatchUpdateException && e.getCause() instanceof SQLException cause ? cause : e;
    }

    /** What the database said, without any password. */
    String reason(SQLException e) {
        String message = dialect.reason(innermost(e));
        String password = login.getProperty("password", "");
        return Passwords.replaceInUrl(
                password.length() < 3 ? message : message.replace(password, "****"), secret -> "****");
    }

    /** A failure in words, with the database's address and without its password. */
    TenonException failure(String doing, SQLException e) {
        return new TenonException(doing + " " + Passwords.replaceInUrl(url, password -> "****") + ": " + reason(e), e);
    }

    private Driver driver() throws SQLException {
        if (driverJar != null) {
            return fromJar(driverJar);
        }
        if (!dialect.driverClass().isEmpty()) {
            return included(dialect.driverClass());
        }
        try {
            return DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw new SQLException("there is no driver for it; name its jar in the connection's driverLibrary", e);
        }
    }

    /** Loading one driver by name spares the start-up of the others. */
    private static Driver included(String name) throws SQLException {
        try {
            return Class.forName(name).asSubclass(Driver.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new SQLException("the driver " + name + " is not on the class path", e);
        }
    }

    private Driver fromJar(Path jar) throws SQLException {
        if (!Files.isRegularFile(jar)) {
            throw new SQLException("there is no driver jar " + jar);
        }
        for (Driver driver : ServiceLoader.load(Driver.class, DRIVER_JARS.computeIfAbsent(jar, Database::loader))) {
            if (driver.acceptsURL(url)) {
                return driver;
            }
        }
        throw new SQLException(jar + " has no driver for it");
    }

    private static URLClassLoader loader(Path jar) {
        try {
            return new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        } catch (IOException e) {
            throw Failures.reading(jar, e);
        }
    }

    private static String resolved(String url, Project project) {
        String file = url.startsWith(SQLITE) ? url.substring(SQLITE.length()) : ":";
        return file.isEmpty() || file.startsWith(":") || file.startsWith("file:")
                ? url
                : SQLITE + project.resolve(file);
    }

    /** A percent sign that starts no escape stands for itself, as does a plus. */
    private static String decoded(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
