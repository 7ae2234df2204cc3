package dev.tenon.builtin.db.dialect;

import dev.tenon.data.Field;
import dev.tenon.data.Values;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A prepared statement that takes Tenon's values. It lives as long as its connection. */
@FunctionalInterface
public interface Prepared {
    /**
     * The statement to execute, with these values bound. It need not be the same one each time.
     *
     * @throws Unfit if a value would reach the database changed
     */
    PreparedStatement bind(@Nullable Object[] values) throws SQLException;

    /** A value that its parameter cannot carry. */
    final class Unfit extends SQLException {
        private static final long serialVersionUID = 1;

        /** SQL's own code for a fault in the data. */
        private static final String DATA_FAULT = "22000";

        Unfit(Field field, Object value, String type) {
            super(
                    "field " + Values.quoted(field.name()) + ": " + Values.quoted(Values.text(value)) + " does not fit "
                            + type,
                    DATA_FAULT);
        }
    }
}
