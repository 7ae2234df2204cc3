package dev.tenon.component.resources;

import dev.tenon.component.OperatorContext;
import dev.tenon.language.Resources;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One entry of the dictionary during one run. */
public record RunEntry(AtomicReference<@Nullable Object> value) {
    public static RunEntry of(Resources.Entry entry, OperatorContext context) {
        return context.shared(
                RunEntry.class, entry.field().name(), () -> new RunEntry(new AtomicReference<>(entry.first())));
    }
}
