package dev.tenon.builtin.parquet;

import dev.tenon.testkit.Oracle;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** DuckDB as the other program that writes and reads the Parquet files of a folder. */
final class Duck implements AutoCloseable {
    /** Every flat type that both have, with nulls, with few values and with many. */
    static final String ALL_TYPES = """
            select i::integer as id,
                case when i % 7 > 0 then i % 3 = 0 end as flag,
                (i % 200 - 100)::tinyint as tiny,
                (4294967295 - i)::uinteger as unsigned,
                hash(i) as huge,
                case when i % 5 > 0 then (hash(i) >> 1)::bigint * (1 - i % 2 * 2) end as big,
                (i / 7)::float as single,
                case i % 50 when 0 then 'nan'::double when 1 then '-inf'::double else i / -3 end as double,
                (i % 11 * 1.25 - 5)::decimal(4,2) as cents,
                case when i % 9 > 0 then (i * -1234567.891)::decimal(18,3) end as money,
                ((i - 50) * 100000000000000000000.0000000001)::decimal(38,10) as wide,
                case when i % 4 > 0 then ['Köln', '', '東京'][i % 4] end as city,
                case when i % 13 > 0 then 'order é' || i end as text,
                unhex(md5(i::varchar)) as bytes,
                date '1500-01-01' + (i * 37)::integer as day,
                timestamp '1969-12-31 23:59:59.999999' + to_microseconds((i - 99) * 987654321) as moment,
                time '00:00:00' + to_microseconds(i * 1234567) as time,
                null::integer as nothing
            from range(9000) rows(i)""";

    private final Oracle oracle = new Oracle();
    private final Path folder;

    Duck(Path folder) throws SQLException {
        this.folder = folder;
    }

    /** @param options those of DuckDB's {@code copy}, such as {@code compression zstd} */
    void write(String name, String query, String... options) throws SQLException {
        String all = Stream.of(options).map(option -> ", " + option).collect(Collectors.joining());
        oracle.execute("copy (" + query + ") to " + file(name) + " (format parquet" + all + ")");
    }

    /** The file's path as an SQL literal. */
    String file(String name) {
        return "'" + folder.resolve(name) + "'";
    }

    List<String> rows(String query) throws SQLException {
        return oracle.rows(query);
    }

    /** The rows in which the file differs from the query, compared in their order. */
    List<String> differences(String name, String query) throws SQLException {
        return rows("select a::varchar, b::varchar from (" + query + ") a positional join " + file(name)
                + " b where a is distinct from b limit 3");
    }

    @Override
    public void close() throws SQLException {
        oracle.close();
    }
}
