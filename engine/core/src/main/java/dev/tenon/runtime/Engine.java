package dev.tenon.runtime;

import dev.tenon.plan.Plan;
import java.util.Optional;
import java.util.ServiceLoader;

/** Something that runs plans. */
public interface Engine {
    /** The name that {@code --engine} takes. */
    String name();

    /** Returns at once. Every fault, an invalid plan included, ends up in the run's result. */
    Run start(Plan plan, RunOptions options);

    static Engine embedded() {
        return new EmbeddedEngine();
    }

    /** {@code embedded}, or another engine on the class path, such as {@code jet}. */
    static Optional<Engine> named(String name) {
        if (name.equals(EmbeddedEngine.NAME)) {
            return Optional.of(embedded());
        }
        return ServiceLoader.load(Engine.class, Engine.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(engine -> engine.name().equals(name))
                .findFirst();
    }
}
