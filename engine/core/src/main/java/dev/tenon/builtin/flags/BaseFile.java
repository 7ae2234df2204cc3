package dev.tenon.builtin.flags;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.csv.CsvTexts;
import dev.tenon.component.Feed;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.LongColumnBuilder;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An earlier result as the same pairs of key and flag number that key files give. */
final class BaseFile implements Feed, Closeable {
    /** The flag number that says only that a key exists. */
    static final int PRESENT = -1;

    private final Path file;
    private final CsvTexts rows;
    private final int[] flags;
    private boolean ended;

    BaseFile(Path file, List<String> flagNames) {
        this.file = file;
        this.rows = new CsvTexts(file, UTF_8);
        this.flags = rows.names().stream().mapToInt(flagNames::indexOf).toArray();
    }

    /** The flags that the file's header names. */
    static List<String> flagsOf(Path file) {
        try (CsvTexts rows = new CsvTexts(file, UTF_8)) {
            if (!rows.names().get(0).equalsIgnoreCase(FlagJoin.ID)) {
                throw new TenonException(file + ": the first column of an earlier result must be " + FlagJoin.ID
                        + ", not " + Values.quoted(rows.names().get(0)));
            }
            return rows.names().subList(1, rows.names().size());
        }
    }

    @Override
    public @Nullable Batch poll() {
        while (!ended) {
            Batch batch = rows.next();
            ended = batch == null;
            if (batch != null && batch.size() > 0) {
                return pairs(batch);
            }
        }
        return null;
    }

    private Batch pairs(Batch batch) {
        BytesColumn ids = (BytesColumn) batch.column(0);
        BytesColumnBuilder keys = new BytesColumnBuilder(batch.size(), 0);
        LongColumnBuilder numbers = new LongColumnBuilder(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (ids.isNull(row)) {
                throw new TenonException(file + ": a row has no " + FlagJoin.ID);
            }
            for (int column = 0; column < flags.length; column++) {
                String value = column == 0
                        ? "1"
                        : ((BytesColumn) batch.column(column)).text(row).strip();
                if (value.equals("1")) {
                    keys.add(ids, row);
                    numbers.add(column == 0 ? PRESENT : flags[column]);
                } else if (!value.isEmpty() && !value.equals("0")) {
                    throw new TenonException(file + ", key " + Values.quoted(ids.text(row)) + ", field "
                            + Values.quoted(rows.names().get(column)) + ": " + Values.quoted(value)
                            + " is not a flag, which is 1 or empty");
                }
            }
        }
        return new Batch(keys.size(), keys.build(), numbers.build());
    }

    @Override
    public boolean ended() {
        return ended;
    }

    @Override
    public void close() {
        rows.close();
    }
}
