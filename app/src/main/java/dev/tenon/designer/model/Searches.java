package dev.tenon.designer.model;

import dev.tenon.rows.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The searches through a graph's rows that are going on in the background. Each shows its progress and can be cancelled. */
public final class Searches {
    /** One has started or ended. */
    public final Signal changed = new Signal();

    private final List<Search> running = new ArrayList<>();

    /**
     * @param doing such as {@code Sorting}
     * @param stopped gets the message of a failure, or nothing if the user has cancelled
     */
    public <T> Search start(
            String doing, Function<Progress, T> work, Consumer<T> done, Consumer<Optional<String>> stopped) {
        Search search = new Search(doing, () -> stopped.accept(Optional.empty()));
        running.add(search);
        Background.run(
                () -> work.apply(search.progress),
                result -> search.end(() -> done.accept(result)),
                message -> search.end(() -> stopped.accept(Optional.of(message))));
        changed.fire();
        return search;
    }

    /** The one that was started last. */
    public Optional<Search> latest() {
        return running.isEmpty() ? Optional.empty() : Optional.of(running.get(running.size() - 1));
    }

    /** As the user's Cancel. */
    public void cancel() {
        List.copyOf(running).forEach(search -> search.end(search.cancelled));
    }

    public final class Search {
        private final String doing;
        private final Runnable cancelled;
        private final Progress progress = new Progress();

        private Search(String doing, Runnable cancelled) {
            this.doing = doing;
            this.cancelled = cancelled;
        }

        public String doing() {
            return doing;
        }

        public double fraction() {
            return progress.fraction();
        }

        /** Stops it, and tells nobody. */
        public void abandon() {
            end(() -> {});
        }

        private void end(Runnable outcome) {
            if (running.remove(this)) {
                progress.cancel();
                outcome.run();
                changed.fire();
            }
        }
    }
}
