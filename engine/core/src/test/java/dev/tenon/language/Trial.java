package dev.tenon.language;

import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Combinations;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.language.compiler.Compiler;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compiles code and runs it on a few records. */
final class Trial implements Host {
    static final Schema ORDER = Schema.of(
            "order",
            List.of(
                    Field.of("id", FieldType.INTEGER),
                    Field.of("name", FieldType.STRING),
                    Field.decimal("amount", 12, 2),
                    Field.of("weight", FieldType.NUMBER),
                    Field.of("placed", FieldType.DATE),
                    Field.of("paid", FieldType.BOOLEAN),
                    Field.of("big", FieldType.LONG),
                    Field.of("Ship To", FieldType.STRING),
                    Field.of("none", FieldType.INTEGER),
                    Field.of("blank", FieldType.STRING)));

    final List<String> logged = new ArrayList<>();
    volatile boolean cancelled;

    static Batch orders(int count) {
        BatchBuilder builder = new BatchBuilder(ORDER);
        for (int i = 0; i < count; i++) {
            builder.addValues(
                    7 + i,
                    " Ada Lovelace ",
                    new BigDecimal("19.99"),
                    2.5,
                    LocalDateTime.of(2025, 3, 4, 13, 5),
                    true,
                    5_000_000_000L,
                    "Oslo",
                    null,
                    null);
        }
        return builder.take();
    }

    static Environment map(Output... outputs) {
        return Environment.of(
                Contract.MAP, List.of(ORDER), outputs.length == 0 ? List.of(new Output.Inferred()) : List.of(outputs));
    }

    static Output declared(Field... fields) {
        return new Output.Declared(Schema.of("result", List.of(fields)));
    }

    /** The value of {@code $out[0].x} after these statements. */
    static String script(String statements) {
        return rows("function transform() {\n" + statements + "\nreturn ALL; }", map(), 1)
                .get(0)
                .get(0);
    }

    static String value(String expression) {
        return script("$out[0].x = " + expression + ";");
    }

    /** For each port, its records with a bar between the fields. */
    static List<List<String>> rows(String code, Environment environment, int count) {
        return new Trial().run(Compiler.compile(code, environment), Combinations.of(orders(count)));
    }

    List<List<String>> run(Program program, Combinations input) {
        Instance instance = program.instantiate(this);
        instance.start();
        Batch[] batches = instance.transform(input, 1);
        instance.finish();
        return IntStream.range(0, batches.length)
                .mapToObj(port -> lines(program.output(port).orElse(ORDER), batches[port]))
                .toList();
    }

    static List<String> lines(Schema schema, Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> IntStream.range(0, schema.size())
                        .mapToObj(field -> Values.text(Values.get(schema.field(field), batch.column(field), row)))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public void log(LogLevel level, String message) {
        logged.add(level + " " + message);
    }
}
