package dev.tenon.bench;

import java.time.format.DateTimeFormatter;

import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the benchmark's files, the same on every run. There is one customer for ten orders, and one order in eleven has none. */
final class BenchData {
    private static final int PRODUCTS = 2_000;
    private static final int CITIES = 500;
    private static final int DAYS = 1_800;
    private static final int SYMBOLS = 100;
    private static final int FLAG_FILES = 100;
    private static final List<String> SEGMENTS = List.of("retail", "wholesale", "online", "partner");
    private static final String ORDER_HEADER = "order_id,customer_id,product,quantity,amount,order_date";
    private static final String CUSTOMER_HEADER = "customer_id,name,city,segment";

    private final Path folder;
    private final int orders;
    private final int customers;

    private BenchData(Path folder, int orders) {
        this.folder = folder;
        this.orders = orders;
        this.customers = Math.max(1, orders / 10);
    }

    /** The folder of the files for this many orders, made if it is not there yet. */
    static Path of(Path parent, int orders) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("data-" + orders));
        if (!Files.exists(folder.resolve("complete"))) {
            new BenchData(folder, orders).writeAll();
            Files.createFile(folder.resolve("complete"));
        }
        return folder;
    }

    /** A folder whose flag files list this many keys in all, of half as many possible ones. */
    static Path manyKeys(Path parent, int keys) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("keys-" + keys));
        if (!Files.exists(folder.resolve("complete"))) {
            new BenchData(folder, 0).writeFlags(10, keys / 10, keys / 2);
            Files.createFile(folder.resolve("complete"));
        }
        return folder;
    }

    /** A folder with this many trades and a tenth as many quotes, of 100 symbols. Neither file is in any order. */
    static Path tradesAndQuotes(Path parent, int trades) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("trades-" + trades));
        if (!Files.exists(folder.resolve("complete"))) {
            new BenchData(folder, 0).writeTrades(trades, Math.max(SYMBOLS, trades / 10));
            Files.createFile(folder.resolve("complete"));
        }
        return folder;
    }

    /** Each symbol has one quote in each minute, so that no two tie. */
    private void writeTrades(int trades, int quotes) throws IOException {
        int[] shuffled = sortedBy(quotes, quote -> draw(quote, 22, Integer.MAX_VALUE));
        write("quotes.csv", "symbol,quoted,price", quotes, row -> {
            int quote = shuffled[row];
            return product(quote % SYMBOLS) + "," + moment(quote / SYMBOLS * 60 + draw(quote, 23, 60)) + ","
                    + BigDecimal.valueOf(100 + draw(quote, 24, 99_900), 2);
        });
        write(
                "trades.csv",
                "trade_id,symbol,traded,quantity",
                trades,
                trade -> trade + "," + product(draw(trade, 25, SYMBOLS)) + ","
                        + moment(draw(trade, 26, quotes / SYMBOLS * 60)) + "," + (1 + draw(trade, 27, 500)));
    }

    private static String moment(int second) {
        return LocalDate.of(2025, 1, 1).atStartOfDay().plusSeconds(second).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).replace('T', ' ');
    }

    private void writeAll() throws IOException {
        int[] shuffled = sortedBy(customers, customer -> draw(customer, 1, Integer.MAX_VALUE));
        int[] byCustomer = sortedBy(orders, this::customerOf);
        write("orders.csv", ORDER_HEADER, orders, this::order);
        write("orders_sorted.csv", ORDER_HEADER, orders, row -> order(byCustomer[row]));
        write("customers.csv", CUSTOMER_HEADER, customers, row -> customer(shuffled[row]));
        write("customers_sorted.csv", CUSTOMER_HEADER, customers, BenchData::customer);
        write("products.csv", "product,category", PRODUCTS, product -> product(product) + "," + word(product % 40, 2));
        write("days.csv", "order_date,week", DAYS, day -> day(day) + "," + day / 7);
        write("visits.csv", "visit_id,name,city", orders, visit -> visit + "," + nameAndCity(customerOf(visit)));
        write("clicks.csv", "click_id,page", orders / 25, click -> click + "," + draw(click, 3, 10_000));
        // Page p has about 50,000 / (p + 1) tags.
        write(
                "tags.csv",
                "page,tag",
                500_000,
                tag -> (int) (Math.pow(10_001, draw(tag, 4, 1 << 30) / (double) (1 << 30)) - 1) + "," + tag);
        write("stores.csv", "store_id,store", orders / 1000, store -> store + "," + word(store, 5));
        write(
                "reviews.csv",
                "review_id,customer_id,title,body",
                orders / 2,
                review -> "\"" + review + "\",\"" + customerOf(review) + "\",\"" + word(review, 6) + ", "
                        + word(review, 7) + "\",\"" + word(review, 8) + " \"\"" + word(review, 9) + "\"\""
                        + (review % 10 == 0 ? "\n" : " ") + word(review, 10) + "\"");
        writeFlags(FLAG_FILES, orders / 50, orders / 5);
    }

    private void writeFlags(int files, int keysEach, int possibleKeys) throws IOException {
        Files.createDirectories(folder.resolve("flags"));
        for (int file = 0; file < files; file++) {
            int salt = 100 + file;
            write(
                    String.format(Locale.ROOT, "flags/f%02d.txt", file),
                    null,
                    keysEach,
                    key -> "user" + draw(key, salt, possibleKeys));
        }
    }

    private String order(int order) {
        return order + 1 + "," + customerOf(order) + "," + product(draw(order, 11, PRODUCTS)) + ","
                + (1 + draw(order, 12, 20)) + "," + BigDecimal.valueOf(100 + draw(order, 13, 99_900), 2) + ","
                + day(draw(order, 14, DAYS));
    }

    private int customerOf(int order) {
        return draw(order, 15, Math.max(1, customers + customers / 10));
    }

    private static String customer(int customer) {
        return customer + "," + nameAndCity(customer) + "," + SEGMENTS.get(draw(customer, 16, SEGMENTS.size()));
    }

    private static String nameAndCity(int customer) {
        return word(customer, 17) + " " + word(customer, 18) + "," + word(draw(customer, 19, CITIES), 20);
    }

    private static String product(int product) {
        return word(product, 21) + "-" + product;
    }

    private static String day(int day) {
        return LocalDate.of(2020, 1, 1).plusDays(day).toString();
    }

    private static String word(int index, int salt) {
        return new SplittableRandom(seed(index, salt))
                .ints(4 + draw(index, salt, 6), 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    /** A random number that depends only on its arguments. */
    private static int draw(int index, int salt, int bound) {
        return new SplittableRandom(~seed(index, salt)).nextInt(bound);
    }

    private static long seed(int index, int salt) {
        return (long) salt << 32 | index;
    }

    private static int[] sortedBy(int count, IntUnaryOperator key) {
        return IntStream.range(0, count)
                .mapToLong(index -> (long) key.applyAsInt(index) << 32 | index)
                .sorted()
                .mapToInt(packed -> (int) packed)
                .toArray();
    }

    private void write(String name, @Nullable String header, int rows, IntFunction<String> row) throws IOException {
        write(folder.resolve(name), header, rows, row);
    }

    static void write(Path file, @Nullable String header, int rows, IntFunction<String> row) throws IOException {
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write(header == null ? "" : header + "\n");
            for (int i = 0; i < rows; i++) {
                out.write(row.apply(i));
                out.write('\n');
            }
        }
    }
}
