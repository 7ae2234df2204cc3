package dev.tenon.designer.model;

import dev.tenon.graph.PortRef;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The last few previews, so that going back to a node, or undoing an edit, shows its rows at once. */
final class PreviewCache {
    private static final int KEPT = 12;

    /** An output in one version of the graph. An edit upstream gives its node another signature. */
    record Key(PortRef output, long signature) {}

    private final Map<Key, FinishedPreview> previews = new LinkedHashMap<>();

    Optional<FinishedPreview> get(Key key) {
        return Optional.ofNullable(previews.get(key));
    }

    void put(Key key, FinishedPreview preview) {
        previews.put(key, preview);
        if (previews.size() > KEPT) {
            previews.remove(previews.keySet().iterator().next());
        }
    }

    void forget(Predicate<PortRef> outputs) {
        previews.keySet().removeIf(key -> outputs.test(key.output()));
    }

    /** The previews of any output that were made while this node had the signature that it has now. */
    Stream<FinishedPreview> validFor(String node, Map<String, Long> signatures) {
        return previews.values().stream()
                .filter(preview -> Objects.equals(preview.signatures().get(node), signatures.get(node)));
    }
}
