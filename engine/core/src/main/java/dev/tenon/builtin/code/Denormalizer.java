package dev.tenon.builtin.code;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.language.Contract;
import dev.tenon.language.Contract.Entry;
import dev.tenon.language.Contract.Value;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.Locale;

/** Makes one record from each group of adjacent rows. */
public final class Denormalizer implements Component {
    static final Attribute EQUAL_NULL = Attribute.flag(
                    "equalNULL", "Nulls are equal", true, "Whether rows with a null in their key can share a group.")
            .advanced();

    private static final Contract CONTRACT = Contract.of(
            Entry.required("append", Value.CODE),
            Entry.required("transform", Value.PORTS),
            Entry.optional("clean", Value.VOID));
    private static final Attribute KEY = Attribute.of(
            "key",
            "Key",
            Attribute.Kind.FIELDS,
            "The fields that the rows of a group share. Without it or a size, all rows are one group.");
    private static final Attribute SIZE = Attribute.of(
                    "groupSize", "Group size", Attribute.Kind.INTEGER, "Groups by count instead of by key.")
            .advanced();
    private static final Attribute INCOMPLETE = Attribute.flag(
                    "incompleteGroupAllowed",
                    "Short last group",
                    false,
                    "Whether the last group may be smaller than the size.")
            .advanced();
    private static final Attribute ORDER = Attribute.of(
                    "order", "Order", Attribute.Kind.CHOICE, "The order that the input is checked to have.")
            .byDefault("Auto")
            .choice("Auto", "Rising or falling")
            .choice("Asc", "Rising")
            .choice("Desc", "Falling")
            .choice("Ignore", "Any")
            .decidesRows();
    private static final Attribute CODE = CodeSettings.code(
            "denormalize", "append() sees each row, transform() makes the group's record, and clean() may follow.");
    private static final Attribute FILE = CodeSettings.file("denormalizeURL", CODE);
    private static final Declaration DECLARATION = Declaration.of(
                    "DENORMALIZER",
                    "Denormalizer",
                    Declaration.Group.SHAPE,
                    "Makes one record from each group of adjacent rows.")
            .inputs(Port.required("sorted"))
            .outputs(Port.required("out"))
            .attributes(
                    KEY,
                    ORDER,
                    CODE,
                    SIZE,
                    INCOMPLETE,
                    EQUAL_NULL,
                    KeySettings.CLEANUP,
                    FILE,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .words("pivot", "collapse", "implode", "fold")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Program program = CodeSettings.compile(binder, CODE, FILE, CodeSettings.environment(binder, CONTRACT));
        KeyEncoder key = KeySettings.encoder(binder, KEY);
        long size = settings.number(SIZE, 0, 0);
        if (size > 0 && settings.has(KEY)) {
            throw new SettingException(SIZE, "give a key or a size, not both");
        }
        GroupBounds.Order order =
                GroupBounds.Order.valueOf(settings.choice(ORDER).toUpperCase(Locale.ROOT));
        boolean nullsEqual = settings.flag(EQUAL_NULL);
        boolean incomplete = settings.flag(INCOMPLETE);
        Binding binding = Binding.of(context -> new Running(
                context,
                program,
                new GroupBounds(key, order, nullsEqual, "sort it, or set order=\"Ignore\""),
                size,
                incomplete));
        return CodeSettings.complete(
                size == 0 && !settings.has(KEY) ? binding.collects(0) : binding, binder, program, key.fieldSet());
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(KEY));
    }

    private static final class Running extends RecordOperator {
        private final GroupBounds bounds;
        private final long size;
        private final boolean allowsIncomplete;
        private final boolean cleans;
        private long rows;

        Running(OperatorContext context, Program program, GroupBounds bounds, long size, boolean allowsIncomplete) {
            super(context, program);
            this.bounds = bounds;
            this.size = size;
            this.allowsIncomplete = allowsIncomplete;
            this.cleans = program.defines("clean");
        }

        @Override
        void beforeRecord(Batch from, int row) {
            if (size > 0 ? rows == size : bounds.changesAt(from, row, recordNumber(row))) {
                endGroup();
            }
        }

        @Override
        void onRecord(int row) {
            rows++;
            if (code.call("append") instanceof Integer result && result < Instance.SKIP) {
                code.route(result);
            }
        }

        @Override
        void onEnd() {
            if (rows > 0 && rows < size && !allowsIncomplete) {
                throw new TenonException("the last group has " + rows + " of " + size
                        + " rows; set incompleteGroupAllowed to accept that");
            }
            if (rows > 0) {
                endGroup();
            }
        }

        private void endGroup() {
            rows = 0;
            code.route(code.call("transform"));
            if (cleans) {
                code.call("clean");
            }
        }
    }
}
