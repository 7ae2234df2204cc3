package dev.tenon.plan;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Level;
import dev.tenon.component.Step;
import dev.tenon.component.WrittenFile;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.util.List;
import java.util.Optional;

/** Binds the nodes after a reader that has neither files nor metadata, and so gives no rows and no fields. */
final class Fieldless {
    private Fieldless() {}

    static boolean feedsOnly(List<Schema> inputs) {
        return !inputs.isEmpty() && inputs.stream().allMatch(Schema.NO_FILES::equals);
    }

    /** A writer that replaces a file still runs, so that the last run's rows are not taken for new ones. Any other node is skipped. */
    static Binding bind(Binder binder, Component component) {
        boolean writes = component.declaration().group() == Declaration.Group.WRITE;
        return (writes ? replacingFile(binder, component) : Optional.<Binding>empty()).orElseGet(() -> skipped(binder));
    }

    private static Optional<Binding> replacingFile(Binder binder, Component component) {
        try {
            return Optional.of(component.bind(binder))
                    .filter(binding -> !binding.writtenFiles().isEmpty()
                            && binding.writtenFiles().stream().noneMatch(WrittenFile::appends));
        } catch (TenonException needsFields) {
            return Optional.empty();
        }
    }

    private static Binding skipped(Binder binder) {
        binder.report(Level.WARNING, "it is skipped, since its input has no rows and no fields");
        Binding idle = Binding.of(context -> () -> Step.DONE);
        for (int port = 0; port < binder.outputCount(); port++) {
            idle.output(port, binder.declaredOutput(port).orElse(binder.input(0)));
        }
        return idle;
    }
}
