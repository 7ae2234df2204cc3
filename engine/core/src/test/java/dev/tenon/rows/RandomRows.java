package dev.tenon.rows;

import dev.tenon.component.Binding;
import dev.tenon.component.Step;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.testkit.Job;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded rows of every type, as plain values and in a store. */
final class RandomRows {
    static final Schema SCHEMA = Job.schema(
            "text whole:integer big:long number:number price:decimal(9,2) wide:any flag:boolean day:date clock:time raw:byte");
    static final PortRef OUTPUT = new PortRef("ROWS", 0);

    final List<Object[]> values = new ArrayList<>();

    RandomRows(long seed, int count) {
        Random random = new Random(seed);
        int spread = 1 + random.nextInt(3000);
        double nulls = random.nextInt(3) * 0.1;
        for (int row = 0; row < count; row++) {
            values.add(SCHEMA.fields().stream()
                    .map(field ->
                            random.nextDouble() < nulls ? null : value(field, random.nextInt(spread) - spread / 3))
                    .toArray());
        }
    }

    private static Object value(Field field, int n) {
        return switch (field.name()) {
            case "text" -> n == 0 ? "" : (n % 3 == 0 ? "Ärger " : "Name ") + n;
            case "whole" -> n;
            case "big" -> n == 1 ? Long.MAX_VALUE : n == -1 ? Long.MIN_VALUE : n * 1_000_000_007L;
            case "number" -> n / 8.0;
            case "price" -> BigDecimal.valueOf(n * 7L, 2);
            case "wide" -> new BigDecimal(n + "00000000000000000000.125");
            case "flag" -> n % 2 == 0;
            case "day" -> LocalDateTime.of(2025, 3, 1, 0, 0).plusHours(5L * n);
            case "clock" -> LocalTime.NOON.plusMinutes(n);
            default -> new byte[] {(byte) n, (byte) (n >> 8)};
        };
    }

    /** Sends the rows in batches of sizes from 1 to 3,000, as a run would. */
    RowStore.Kept keepIn(RowStore store) {
        Binding source = Binding.of(context -> () -> Step.DONE).output(0, SCHEMA);
        store.planned(Plan.fedBy(source, GraphNode.of("END", "TRASH"), Path.of("")));
        Random random = new Random(values.size());
        for (int row = 0; row < values.size(); ) {
            BatchBuilder batch = new BatchBuilder(SCHEMA);
            int end = Math.min(values.size(), row + 1 + random.nextInt(random.nextBoolean() ? 20 : 3000));
            while (row < end) {
                batch.addValues(values.get(row++));
            }
            store.sent(OUTPUT, batch.take());
        }
        store.ended();
        return store.of(OUTPUT).orElseThrow();
    }
}
