package dev.tenon.builtin.route;

import dev.tenon.builtin.sort.KeyMerger;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Feed;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.Spread;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.OrderCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Merges sorted inputs. */
public final class Merge implements Component {
    private static final Attribute KEY = Attribute.of(
                    "mergeKey",
                    "Merge key",
                    Attribute.Kind.SORT_KEY,
                    "The fields that every input is sorted by, with (a) or (d).")
            .required();

    private static final Declaration DECLARATION = Declaration.of(
                    "MERGE",
                    "Merge",
                    Declaration.Group.ROUTE,
                    "Makes one sorted stream of sorted inputs; of equal keys, the lower port comes first. Disorder fails the run.")
            .inputs(Port.required("in").repeating())
            .outputs(Port.required("merged"))
            .attributes(KEY, KeySettings.CLEANUP)
            .words("union", "interleave", "ordered")
            .build();

    /** An input with its batches made to fit. */
    private record Fitted(Feed input, UnaryOperator<Batch> conversion) implements Feed {
        @Override
        public @Nullable Batch poll() {
            Batch batch = input.poll();
            return batch == null ? null : conversion.apply(batch);
        }

        @Override
        public boolean ended() {
            return input.ended();
        }
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        CommonFields fields = CommonFields.of(binder.inputs());
        KeyEncoder key = KeyCodec.sortEncoder(
                fields.schema(),
                KeySettings.orderParts(binder.settings(), KEY, fields.schema()),
                KeySettings.cleanups(binder.settings()));
        return Binding.of(context -> {
                    List<Feed> feeds = new ArrayList<>();
                    List<Function<Batch, Keys>> checks = new ArrayList<>();
                    for (int port = 0; port < fields.conversions().size(); port++) {
                        feeds.add(new Fitted(
                                context.input(port), fields.conversions().get(port)));
                        checks.add(new OrderCheck(key, "input port " + port)::check);
                    }
                    KeyMerger merger = new KeyMerger(feeds, checks, key);
                    return () -> {
                        KeyMerger.Slices slices = merger.next();
                        if (slices == null) {
                            return merger.awaited() < 0 ? Step.DONE : Step.needs(merger.awaited());
                        }
                        context.fork(slices::merged, batch -> context.emit(0, batch));
                        return Step.AGAIN;
                    };
                })
                .output(0, fields.schema())
                .validOnPartialInput(true)
                .spreads(Spread::sorting);
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(KEY));
    }
}
