package dev.tenon.component;

import dev.tenon.data.Question;
import java.util.List;

/**
 * What a node finds in its data, for its form.
 *
 * @param taken what it detected because no setting stated it, as short statements such as {@code header in line 3}
 * @param questions what the data leaves open
 */
public record Inspection(List<String> taken, List<Question> questions) {
    public static final Inspection NOTHING = new Inspection(List.of(), List.of());
}
