package dev.tenon.builtin.code;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.KeySettings;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.RowKey;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each key its own global variables. There is one instance of the code, whose globals are saved and restored
 * whenever the key changes.
 */
final class KeyedState {
    static final Attribute KEY = Attribute.of(
                    "stateKey",
                    "State key",
                    Attribute.Kind.FIELDS,
                    "The code's globals are kept for each value of these fields, and start afresh for a new one.")
            .advanced();
    static final Attribute TIME_TO_LIVE = Attribute.of(
                    "stateTtl",
                    "State time to live",
                    Attribute.Kind.TEXT,
                    "Forgets a key that has not been seen for this long, such as 500ms, 30s, 15m, 2h or 7d.")
            .advanced();
    static final Attribute TIME = Attribute.of(
                    "stateTime",
                    "State time field",
                    Attribute.Kind.FIELD,
                    "The date field that measures the time to live. Without it, the clock does.")
            .advanced();

    private static final int NO_FIELD = -1;

    private final Spec spec;

    /** The key seen longest ago comes first. */
    private final Map<RowKey, State> states = new LinkedHashMap<>(16, 0.75f, true);

    private @Nullable State current;
    private Batch batch = new Batch(0);
    private @Nullable Keys keys;
    private long now = Long.MIN_VALUE;

    /** @param lifetime in microseconds */
    record Spec(KeyEncoder key, long lifetime, int timeField) {
        static Optional<Spec> of(Binder binder) {
            Settings settings = binder.settings();
            if (!settings.has(KEY)) {
                if (settings.has(TIME_TO_LIVE)) {
                    throw new SettingException(TIME_TO_LIVE, "it needs a " + KEY.name());
                }
                return Optional.empty();
            }
            List<KeyPart> time = KeySettings.parts(settings, TIME, binder.input(0));
            if (time.size() > 1
                    || (time.size() == 1
                            && binder.input(0).field(time.get(0).field()).type() != FieldType.DATE)) {
                throw new SettingException(TIME, "it must name one date field");
            }
            return Optional.of(new Spec(
                    KeySettings.encoder(binder, KEY),
                    settings.has(TIME_TO_LIVE) ? TimeUnit.MICROSECONDS.convert(settings.duration(TIME_TO_LIVE)) : 0,
                    time.isEmpty() ? NO_FIELD : time.get(0).field()));
        }

        BitSet fields() {
            BitSet fields = key.fieldSet();
            if (timeField != NO_FIELD) {
                fields.set(timeField);
            }
            return fields;
        }
    }

    private static final class State {
        @Nullable
        Object globals;

        long seen = Long.MIN_VALUE;
    }

    KeyedState(Spec spec) {
        this.spec = spec;
    }

    /** The state for one run; empty if the node has no key, or code on which a key has no effect. */
    static Optional<KeyedState> start(Optional<Spec> spec, Program program) {
        return spec.filter(any -> !program.isStateless()).map(KeyedState::new);
    }

    static BitSet fields(Optional<Spec> spec) {
        return spec.map(Spec::fields).orElseGet(BitSet::new);
    }

    /** Moves the code to each record of the batch in turn, with the globals of its key, and runs the action. */
    void forEach(Instance code, Batch next, long firstRecord, IntConsumer action) {
        onBatch(next);
        code.bind(Combinations.of(next), firstRecord);
        for (int row = 0; row < next.size(); row++) {
            code.moveTo(row);
            enter(code, row);
            action.accept(row);
        }
    }

    void onBatch(Batch next) {
        batch = next;
        keys = spec.key.encode(next);
        now = spec.timeField == NO_FIELD ? System.nanoTime() / 1000 : now;
    }

    /** Makes the code's globals those of this record's key. */
    void enter(Instance code, int row) {
        if (spec.timeField != NO_FIELD && !batch.column(spec.timeField).isNull(row)) {
            now = Math.max(now, ((LongColumn) batch.column(spec.timeField)).get(row));
        }
        if (spec.lifetime > 0) {
            forgetOld();
        }
        State state = states.get(new RowKey(requireNonNull(keys), row));
        if (state != current && current != null) {
            current.globals = code.saveGlobals();
        }
        if (state == null) {
            state = new State();
            // The stored key is encoded from this one row, so that it does not keep the whole batch's keys in memory.
            states.put(new RowKey(spec.key.encode(batch.slice(row, row + 1)), 0), state);
            code.resetGlobals();
        } else if (state != current) {
            code.restoreGlobals(requireNonNull(state.globals));
        }
        state.seen = now;
        current = state;
    }

    private void forgetOld() {
        for (Iterator<State> oldest = states.values().iterator();
                oldest.hasNext() && oldest.next().seen + spec.lifetime < now; ) {
            oldest.remove();
        }
    }
}
