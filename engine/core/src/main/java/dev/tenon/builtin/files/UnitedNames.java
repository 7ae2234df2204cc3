package dev.tenon.builtin.files;

import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.InferredColumns;
import dev.tenon.data.text.Spaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Collects the names of the columns of files that differ, in order of first appearance. They match as {@link FieldPairing} says. */
public final class UnitedNames {
    private final List<String> names = new ArrayList<>();

    /** The names that some header spelled out, and that were not made up for a column without one. */
    private final BitSet written = new BitSet();

    /** For each column of the header, its position among the names. A name that is new is added. */
    public int[] place(List<String> header, Path file) {
        List<String> own = Headers.names(header);
        FieldPairing pairing = FieldPairing.of(names, own);
        int[] positions = IntStream.range(0, own.size()).map(pairing::namesake).toArray();
        for (int column = 0; column < positions.length; column++) {
            if (positions[column] < 0) {
                positions[column] = names.size();
                names.add(own.get(column));
            }
            if (!Spaces.trim(header.get(column)).isEmpty()) {
                written.set(positions[column]);
            }
        }
        if (names.size() > Headers.MAX_COLUMNS) {
            throw new TenonException(file + ": the files have more than " + Headers.MAX_COLUMNS + " different columns");
        }
        return positions;
    }

    /** A column with neither a name nor a value is no field. */
    public Schema schema(Path firstFile, InferredColumns columns) {
        List<Field> all = columns.fields(names);
        List<Field> fields = IntStream.range(0, all.size())
                .filter(i -> written.get(i) || columns.column(i).hasValues())
                .mapToObj(all::get)
                .toList();
        if (fields.isEmpty()) {
            throw new TenonException(
                    firstFile + " is empty, so it has no header to take fields from; give the edge metadata");
        }
        return Schema.of(ReaderBinding.recordName(firstFile), fields);
    }
}
