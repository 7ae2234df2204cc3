package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the named comparisons, or all that need no server, and prints a Markdown table. */
final class Bench {
    private static final int ORDERS = Integer.getInteger("orders", 5_000_000);
    private static final int ROUNDS = Integer.getInteger("rounds", 5);
    private static final List<String> BESIDE_DUCKDB = List.of(
            "revenue",
            "best-customers",
            "monthly",
            "hash",
            "merge",
            "text-key",
            "three-lookups",
            "skewed",
            "as-of",
            "cross",
            "sort",
            "aggregate",
            "flags",
            "transform",
            "quoted");
    private static final List<String> OTHERS =
            List.of("start-up", "scale", "spill", "many-keys", "report", "formula", "pivot", "fuzzy");
    private static final Set<String> ORDERED = Set.of("revenue", "best-customers", "monthly", "sort", "flags");
    private static final Set<String> IN_POLARS = Set.of("revenue", "best-customers", "monthly", "hash");
    private static final String SMALL_HEAP = "-Xmx128m -XX:MaxDirectMemorySize=64m";

    private final Path root;
    private final Path work;
    private final Path data;

    private Bench(Path root) throws IOException {
        this.root = root;
        this.work = root.resolve("engine/bench/target/work");
        this.data = BenchData.of(work, ORDERS);
    }

    /** @param arguments the checkout, then the names of comparisons */
    public static void main(String[] arguments) throws Exception {
        Bench bench = new Bench(Path.of(arguments[0]));
        System.out.println(
                "| Job | Lines out | Tenon | Peer | Time ratio | Tenon's peak | Peer's peak |\n|---|--:|--:|--:|--:|--:|--:|");
        for (String name : arguments.length > 1
                ? List.of(arguments).subList(1, arguments.length)
                : Stream.concat(BESIDE_DUCKDB.stream(), OTHERS.stream()).toList()) {
            bench.run(name);
        }
    }

    private void run(String name) throws IOException, InterruptedException, SQLException {
        Path own = work.resolve("tenon.csv");
        Path other = work.resolve("peer.csv");
        switch (name) {
            case "start-up" ->
                compare(
                        "start-up, against select 1",
                        Contender.tenon(root, "hash", BenchData.of(work, 3), own),
                        Contender.duckDb("select 1", other),
                        Agreement.NONE);
            case "scale" ->
                compare(
                        "hash, against a tenth of the rows",
                        Contender.tenon(root, "hash", data, own),
                        Contender.tenon(root, "hash", BenchData.of(work, ORDERS / 10), other),
                        Agreement.NONE);
            case "spill" ->
                compare(
                        "self-join in a 128 MB heap, against in memory",
                        Contender.tenon(root, "self-join", data, own).with(SMALL_HEAP),
                        Contender.tenon(root, "self-join", data, other),
                        Agreement.ORDER);
            case "many-keys" -> {
                Path keys = BenchData.manyKeys(work, 10 * ORDERS);
                compare(
                        "flags of ten keys an order in a 256 MB heap, against the default heap",
                        Contender.tenon(root, "flags", keys, own).with("-Xmx256m"),
                        Contender.tenon(root, "flags", keys, other),
                        Agreement.ORDER);
            }
            case "report" ->
                compare(
                        "hash with --report, against without",
                        Contender.tenon(
                                root,
                                "hash",
                                data,
                                own,
                                "--report",
                                work.resolve("report.json").toString()),
                        Contender.tenon(root, "hash", data, other),
                        Agreement.ORDER);
            case "formula" ->
                compare(
                        "FORMULA, against a MAP that does the same",
                        Contender.tenon(root, "formula", data, own),
                        Contender.tenon(root, "formula-as-map", data, other),
                        Agreement.ORDER);
            case "pivot" ->
                compare(
                        "PIVOT, against an AGGREGATE with a row for each cell",
                        Contender.tenon(root, "pivot", data, own),
                        Contender.tenon(root, "pivot-as-aggregate", data, other),
                        Agreement.NONE);
            case "fuzzy" -> fuzzy(own, other);
            case "database" -> database(own, other);
            case "load" -> load();
            case "cluster" -> cluster(own, other);
            default -> {
                Agreement agreement = ORDERED.contains(name) ? Agreement.ORDER : Agreement.ROWS;
                Path files = name.equals("as-of") ? BenchData.tradesAndQuotes(work, ORDERS) : data;
                String query = Files.readString(root.resolve("engine/bench/jobs/" + name + ".sql"))
                        .replace("${DATA}", files.toString().replace("'", "''"));
                compare(
                        name,
                        Contender.tenon(root, name, files, own),
                        Contender.duckDb(
                                "copy (" + query + ") to '" + other.toString().replace("'", "''") + "' (header)",
                                other),
                        agreement);
                if (IN_POLARS.contains(name) && Contender.hasPolars()) {
                    compare(
                            name + ", against Polars",
                            Contender.tenon(root, name, data, own),
                            Contender.polars(root, name, data, other),
                            agreement);
                }
            }
        }
    }

    private void fuzzy(Path own, Path other) throws IOException, InterruptedException {
        int companies = ORDERS / 5;
        Contender large = Contender.tenon(root, "fuzzy", CompanyNames.of(work, companies), own).with("-Xmx1g");
        compare("fuzzy in a 1 GB heap, against hash", large, Contender.tenon(root, "hash", data, other), Agreement.NONE);
        compare(
                "fuzzy, against a tenth of the rows on both sides",
                large,
                Contender.tenon(root, "fuzzy", CompanyNames.of(work, companies / 10), other).with("-Xmx1g"),
                Agreement.NONE);
        System.out.println(CompanyNames.quality(own, companies));
    }

    private void database(Path own, Path other) throws IOException, InterruptedException, SQLException {
        String url =
                Objects.requireNonNull(System.getenv("TENON_POSTGRES_URL"), "set TENON_POSTGRES_URL to a JDBC URL");
        Path masters = work.resolve("masters.csv");
        SplittableRandom random = new SplittableRandom(1);
        Files.writeString(
                masters,
                IntStream.range(0, 1_000_000)
                        .mapToObj(row -> row + "," + random.nextInt(50_000))
                        .collect(Collectors.joining("\n", "row,id\n", "\n")));
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "create table tenon_bench as select id, md5(id::text) as name from generate_series(0, 49999) id; alter table tenon_bench add primary key (id); analyze tenon_bench");
            try {
                compare(
                        "DBJOIN, against a query per row",
                        Contender.tenon(root, "database", work, own),
                        Contender.java(
                                root,
                                JdbcLoopPeer.class,
                                "postgresql",
                                other,
                                url,
                                masters.toString(),
                                other.toString()),
                        Agreement.ORDER);
                compare(
                        "DB_READER in a 128 MB heap, against the default heap",
                        Contender.tenon(root, "database-read", work, own).with(SMALL_HEAP),
                        Contender.tenon(root, "database-read", work, other),
                        Agreement.ORDER);
            } finally {
                statement.execute("drop table tenon_bench");
            }
        }
    }

    /** Fills an empty table with the orders. The two tables must then have the same rows. */
    private void load() throws IOException, InterruptedException, SQLException {
        String url =
                Objects.requireNonNull(System.getenv("TENON_POSTGRES_URL"), "set TENON_POSTGRES_URL to a JDBC URL");
        Path none = work.resolve("none");
        Contender tenon = Contender.tenon(root, "database-load", data, none).with(SMALL_HEAP);
        Contender psql = new Contender(
                List.of(
                        "psql",
                        "-q",
                        url.replaceFirst("^jdbc:", ""),
                        "-c",
                        "\\copy tenon_load from '"
                                + data.resolve("orders.csv").toString().replace("'", "''") + "' (format csv, header)"),
                "",
                none);
        List<Measured> own = new ArrayList<>();
        List<Measured> other = new ArrayList<>();
        Set<String> digests = new HashSet<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (int turn = 0; turn < 2 * ROUNDS; turn++) {
                statement.execute("create table tenon_load ("
                        + Files.readString(root.resolve("engine/bench/jobs/database-load.sql")) + "); checkpoint");
                try {
                    (turn % 2 == 0 ? own : other).add((turn % 2 == 0 ? tenon : psql).run());
                    try (ResultSet digest = statement.executeQuery(
                            "select count(*) || ' ' || sum(hashtext(t::text)) from tenon_load t")) {
                        digest.next();
                        digests.add(digest.getString(1));
                    }
                } finally {
                    statement.execute("drop table tenon_load");
                }
            }
        }
        if (digests.size() > 1) {
            throw new IllegalStateException("the loaded tables differ: " + digests);
        }
        print("DB_WRITER in a 128 MB heap, against psql's copy", ORDERS, own, other);
    }

    /** Two clusters on loopback, of two members and of one. Their members' memory is not in the table. */
    private void cluster(Path own, Path other) throws IOException, InterruptedException {
        List<Process> members = new ArrayList<>();
        try {
            for (List<String> place : List.of(
                    List.of("--port", "5711"),
                    List.of("--port", "5712", "--join", "127.0.0.1:5711"),
                    List.of("--port", "5721"))) {
                Process member = new ProcessBuilder(
                                Stream.concat(Stream.of(root.resolve("tenon").toString(), "member"), place.stream())
                                        .toList())
                        .start();
                members.add(member);
                String line = String.valueOf(member.errorReader().readLine());
                if (!line.startsWith("Listening")) {
                    throw new IOException("a member did not start: " + line);
                }
            }
            compare(
                    "hash on two members, against one",
                    Contender.tenon(root, "hash", data, own, "--engine", "jet", "--cluster", "127.0.0.1:5711"),
                    Contender.tenon(root, "hash", data, other, "--engine", "jet", "--cluster", "127.0.0.1:5721"),
                    Agreement.ROWS);
        } finally {
            members.forEach(Process::destroyForcibly);
        }
    }

    private enum Agreement {
        NONE,
        ROWS,
        ORDER
    }

    private static void compare(String title, Contender tenon, Contender peer, Agreement agreement)
            throws IOException, InterruptedException {
        List<Measured> own = new ArrayList<>();
        List<Measured> other = new ArrayList<>();
        // One round that does not count brings the files and the programs into the page cache.
        tenon.run();
        peer.run();
        for (int round = 0; round < ROUNDS; round++) {
            own.add(tenon.run());
            other.add(peer.run());
        }
        List<Long> digest = tenon.digest(agreement == Agreement.ORDER);
        if (agreement != Agreement.NONE && !digest.equals(peer.digest(agreement == Agreement.ORDER))) {
            throw new IllegalStateException(title + ": " + tenon.output() + " and " + peer.output() + " differ");
        }
        print(title, digest.get(0), own, other);
    }

    private static void print(String title, long lines, List<Measured> own, List<Measured> other) {
        Measured a = Measured.median(own);
        Measured b = Measured.median(other);
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %.2f s | %.2f s | %.2f | %d MiB | %d MiB |%n",
                title,
                lines,
                a.seconds(),
                b.seconds(),
                a.seconds() / b.seconds(),
                a.mebibytes(),
                b.mebibytes());
    }
}
