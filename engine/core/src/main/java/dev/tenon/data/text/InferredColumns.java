package dev.tenon.data.text;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of a table that has no metadata. A reader adds every value, asks {@link #needsSecondPass}, adds them all
 * again if so, and then takes the fields. One thread uses it.
 */
public final class InferredColumns {
    private final List<ColumnEvidence> columns = new ArrayList<>();
    private final boolean textIsDeliberate;
    private final boolean typed;
    private Notation given;
    private boolean passedOnce;

    /**
     * @param given what the reader's settings say
     * @param typed false to make every field text
     * @param textIsDeliberate whether the format tells numbers from strings, as JSON does, so that "12" was meant as
     *     text
     */
    public InferredColumns(Notation given, boolean typed, boolean textIsDeliberate) {
        this.given = given;
        this.typed = typed;
        this.textIsDeliberate = textIsDeliberate;
    }

    /** Takes what a file's separator says of its notation. */
    public void alsoGiven(Notation more) {
        given = given.or(more);
    }

    /** The column at this position, which is added if it is new. */
    public ColumnEvidence column(int position) {
        while (columns.size() <= position) {
            columns.add(new ColumnEvidence());
        }
        return columns.get(position);
    }

    /** True at most once, and only if some column might spell one number in two ways. */
    public boolean needsSecondPass() {
        boolean needed = false;
        if (typed && !passedOnce) {
            List<Notation> shown = shown();
            for (ColumnEvidence column : columns) {
                ColumnReading reading = new ColumnReading("", column, given, shown, textIsDeliberate);
                needed |= column.beginSecondPass(
                        reading.notation(), reading.field().type() == FieldType.DECIMAL);
            }
        }
        passedOnce = true;
        return needed;
    }

    /** A field for each name, from the column at its position. */
    public List<Field> fields(List<String> names) {
        List<Notation> shown = shown();
        return IntStream.range(0, names.size())
                .mapToObj(i -> typed
                        ? new ColumnReading(names.get(i), column(i), given, shown, textIsDeliberate).field()
                        : Inferred.AS_WRITTEN.on(Field.of(names.get(i), FieldType.STRING)))
                .toList();
    }

    private List<Notation> shown() {
        return columns.stream().map(ColumnEvidence::shown).distinct().toList();
    }
}
