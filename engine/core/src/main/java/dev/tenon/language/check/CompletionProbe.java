package dev.tenon.language.check;

import dev.tenon.language.Span;
import dev.tenon.language.tree.Type;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notes what the checker knows at one offset, for completion. */
public final class CompletionProbe {
    private final int offset;
    private Map<String, Type> variables = Map.of();
    private @Nullable Type receiver;
    private int latest;

    /** An offset of -1 notes nothing. */
    public CompletionProbe(int offset) {
        this.offset = offset;
    }

    public Map<String, Type> variables() {
        return variables;
    }

    /** The type of what stands before the point, if the name at the offset is a member. */
    public Optional<Type> receiver() {
        return Optional.ofNullable(receiver);
    }

    boolean isActive() {
        return offset >= 0;
    }

    void sawStatement(Span start, Scope scope) {
        if (start.start() <= offset && start.start() >= latest) {
            latest = start.start();
            variables = scope.visible();
        }
    }

    void sawMember(Span name, Type owner) {
        if (name.start() <= offset && offset <= name.end()) {
            receiver = owner;
        }
    }
}
