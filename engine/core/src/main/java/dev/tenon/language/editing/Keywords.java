package dev.tenon.language.editing;

import dev.tenon.language.Spelling;
import java.util.List;

/** The reserved words of each spelling, for colouring and completion. */
final class Keywords {
    static final List<String> LITERALS = List.of("true", "false", "null");

    private Keywords() {}

    static List<String> of(Spelling spelling) {
        String own =
                switch (spelling) {
                    case DEFAULT -> "function let const var of in do switch case default try catch throw new delete";
                    case PSEUDO_RUST -> "pub fn let mut const static in loop as";
                    case CTL2 -> "function import foreach do switch case default and or not";
                };
        return List.of((own + " if else for while break continue return").split(" ", -1));
    }

    static List<String> types(Spelling spelling) {
        return switch (spelling) {
            case DEFAULT -> List.of();
            case PSEUDO_RUST ->
                List.of("OutPort", "String", "Decimal", "Option", "Vec", "HashMap", "bool", "i32", "i64", "f64");
            case CTL2 ->
                List.of(
                        "integer", "long", "number", "double", "decimal", "string", "boolean", "date", "byte", "cbyte",
                        "map", "void");
        };
    }
}
