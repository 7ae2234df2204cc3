package dev.tenon.builtin.parquet;

import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Reads the values of one page, which holds no nulls. They come as they are stored: booleans, whole numbers and the bits
 * of floating-point numbers in a {@link LongColumn}, and all others in a {@link BytesColumn}.
 */
@FunctionalInterface
interface ValueDecoder {
    /** The next values, in arrays that the caller may change. */
    Column read(int count);

    /**
     * The decoder of a page that does not refer to a dictionary.
     *
     * @param entries the page's values and nulls
     */
    static ValueDecoder of(Encoding encoding, SchemaElement column, PageBytes page, int entries) {
        boolean flags = column.getType() == Type.BOOLEAN;
        if (encoding == Encoding.PLAIN && !flags) {
            return new PlainDecoder(column, page);
        }
        if (encoding == Encoding.RLE && flags) {
            return lookingUp(LongColumn.counting(0, 2), new RunDecoder(page.part(page.fixed(Integer.BYTES)), 1));
        }
        if (encoding == Encoding.RLE || encoding.name().equals("BIT_PACKED")) {
            throw Unreadable.damaged("the encoding " + encoding + " does not suit the column");
        }
        return new LibraryDecoder(column, encoding.name(), page, entries);
    }

    /** The decoder of a page of indexes. It gives the values as the dictionary has them. */
    static ValueDecoder lookingUp(Column dictionary, PageBytes page) {
        return lookingUp(dictionary, new RunDecoder(page, (int) page.fixed(1)));
    }

    private static ValueDecoder lookingUp(Column dictionary, RunDecoder runs) {
        return count -> {
            int[] indexes = new int[count];
            runs.read(indexes, 0, count);
            // The sign bit is set exactly if some index is negative or past the last.
            int last = dictionary.size() - 1;
            int outside = 0;
            for (int index : indexes) {
                outside |= index | (last - index);
            }
            if (outside < 0) {
                throw Unreadable.damaged("a page names a value that its dictionary lacks");
            }
            return dictionary.gather(indexes, count);
        };
    }
}
