package dev.tenon.data;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values of a decimal field that is stored as text. It spells none out while they are all short and of one
 * scale, which computed values mostly are.
 */
public final class WideDecimalBuilder {
    private final Field field;
    private final LongColumnBuilder shorts;
    private @Nullable BytesColumnBuilder texts;

    /** Negative until there is a value. */
    private int scale = -1;

    public WideDecimalBuilder(Field field, int expectedRows) {
        this.field = field;
        this.shorts = new LongColumnBuilder(expectedRows);
    }

    /** @param value fits the field */
    public void add(@Nullable BigDecimal value) {
        if (texts != null) {
            Values.add(field, texts, value);
        } else if (value == null) {
            shorts.addNull();
        } else if (value.precision() <= Field.LONG_DIGITS
                && (scale < 0 ? adopts(value.scale()) : value.scale() == scale)) {
            shorts.add(value.scaleByPowerOfTen(scale).longValue());
        } else {
            Values.add(field, startTexts(), value);
        }
    }

    /** A column that may only be put into a {@link Batch}. */
    public Column build() {
        return texts != null ? texts.build() : new ShortDecimals(shorts.build(), Math.max(0, scale));
    }

    private boolean adopts(int first) {
        boolean usable = first >= 0
                && first <= Field.LONG_DIGITS
                && (field.scale() == Field.ANY_SCALE || field.scale() == first);
        scale = usable ? first : -1;
        return usable;
    }

    private BytesColumnBuilder startTexts() {
        BytesColumn before = Decimals.spell(shorts.build(), Math.max(0, scale));
        BytesColumnBuilder started = new BytesColumnBuilder(before.size(), before.bytes().length);
        started.addRange(before, 0, before.size());
        texts = started;
        return started;
    }
}
