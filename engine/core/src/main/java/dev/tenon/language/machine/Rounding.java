package dev.tenon.language.machine;

import java.math.RoundingMode;

/** Which whole number a fraction becomes. */
public enum Rounding {
    DOWN,
    HALF_UP,
    FLOOR,
    CEILING,
    /** JavaScript's {@code Math.round}: a half goes to the larger neighbour. */
    HALF_CEILING;

    RoundingMode mode(int sign) {
        return this != HALF_CEILING
                ? RoundingMode.valueOf(name())
                : sign < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
    }

    /** Whether a quotient with this sign, and a remainder that is not zero, moves away from zero. */
    boolean movesAway(int sign, long remainder, long divisor) {
        return switch (this) {
            case DOWN -> false;
            case HALF_UP -> 2 * remainder >= divisor;
            case FLOOR -> sign < 0;
            case CEILING -> sign > 0;
            case HALF_CEILING -> 2 * remainder >= divisor + (sign < 0 ? 1 : 0);
        };
    }
}
