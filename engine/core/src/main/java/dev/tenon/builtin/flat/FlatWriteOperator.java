package dev.tenon.builtin.flat;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.files.EarlierText;
import dev.tenon.builtin.files.FileOutput;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.component.Transfer;
import dev.tenon.data.Batch;
import dev.tenon.data.Failures;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import dev.tenon.flat.FlatFormatter;
import dev.tenon.flat.FlatHeader;
import dev.tenon.flat.FlatLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Formats batches on all cores and writes them in order, to one file or to several. */
final class FlatWriteOperator extends BatchOperator {
    /** @param rowsPerFile 0 for no limit */
    record Parting(KeyEncoder key, boolean namesByKey, long rowsPerFile) {}

    /** @param charset that of the file, whether the formatter or the target encodes it */
    record Spec(
            FileOutput.Target target,
            Charset charset,
            FlatFormatter formatter,
            boolean header,
            boolean skipsLastEnd,
            boolean writesEmpty,
            long skip,
            long most,
            Parting parting) {}

    private final Spec spec;
    private final Map<Path, OpenFile> files = new LinkedHashMap<>();
    private final Map<Path, Long> rowsByFile = new LinkedHashMap<>();
    private final List<Part> parts = new ArrayList<>();
    private final Set<String> tags = new HashSet<>();
    private @Nullable KeyTable keys;
    private long seen;

    /** The rows of one key. */
    private static final class Part {
        final String name;
        long rows;

        Part(String name) {
            this.name = name;
        }
    }

    FlatWriteOperator(OperatorContext context, Spec spec) {
        super(context);
        this.spec = spec;
    }

    @Override
    protected void accept(Batch all) {
        int from = (int) Math.max(0, Math.min(all.size(), spec.skip - seen));
        int to = from + (int) Math.max(0, Math.min(all.size() - from, spec.most - Math.max(0, seen - spec.skip)));
        seen += all.size();
        Batch batch = all.slice(from, to);
        Keys encoded = spec.parting.key.encode(batch);
        keys = keys == null ? KeyTable.like(encoded, true) : keys;
        Map<Integer, IntStream.Builder> rowsByPart = new LinkedHashMap<>();
        int[] ids = keys.add(encoded);
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] == parts.size()) {
                parts.add(new Part(partName(batch, row)));
            }
            rowsByPart.computeIfAbsent(ids[row], id -> IntStream.builder()).add(row);
        }
        rowsByPart.forEach((id, chosen) -> {
            int[] rows = chosen.build().toArray();
            write(parts.get(id), rows.length == batch.size() ? batch : batch.gather(rows, rows.length));
        });
    }

    private void write(Part part, Batch batch) {
        long perFile = spec.parting.rowsPerFile;
        for (int from = 0; from < batch.size(); ) {
            int count =
                    (int) Math.min(batch.size() - from, perFile == 0 ? Long.MAX_VALUE : perFile - part.rows % perFile);
            Path file = file(part);
            Batch slice = batch.slice(from, from + count);
            from += count;
            part.rows += count;
            rowsByFile.merge(file, (long) count, Long::sum);
            boolean full = perFile > 0 && part.rows % perFile == 0;
            // A file that is appended to decides the order of the fields, so it is looked at first.
            FlatFormatter formatter =
                    spec.target.append() ? files.computeIfAbsent(file, OpenFile::new).formatter : spec.formatter;
            context.fork(() -> formatter.format(slice), text -> {
                OpenFile out = files.computeIfAbsent(file, OpenFile::new);
                out.write(text);
                if (full) {
                    out.close();
                    files.remove(file);
                }
            });
        }
    }

    @Override
    protected Step finish() {
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        if (parts.isEmpty() && spec.writesEmpty && spec.parting.key.parts().isEmpty()) {
            Path empty = file(new Part(fileName()));
            files.computeIfAbsent(empty, OpenFile::new).open();
            rowsByFile.put(empty, 0L);
        }
        rowsByFile.forEach((file, rows) -> context.transferred(Transfer.written(file, rows)));
        return Step.DONE;
    }

    @Override
    public void close() {
        files.values().forEach(OpenFile::close);
    }

    private String fileName() {
        return String.valueOf(spec.target.file().getFileName());
    }

    private Path file(Part part) {
        long perFile = spec.parting.rowsPerFile;
        return spec.target
                .file()
                .resolveSibling(perFile == 0 ? part.name : numbered(part.name, "\\$+", part.rows / perFile));
    }

    private String partName(Batch batch, int row) {
        KeyEncoder key = spec.parting.key;
        if (key.parts().isEmpty() || !spec.parting.namesByKey) {
            return key.parts().isEmpty() ? fileName() : numbered(fileName(), "#+", parts.size());
        }
        // The key goes into a file name, so slashes and a leading dot are replaced: a value must not lead to another
        // folder.
        String tag = Arrays.stream(key.fields())
                .mapToObj(field -> Values.text(Values.get(key.schema().field(field), batch.column(field), row)))
                .collect(Collectors.joining())
                .replaceAll("[^\\p{L}\\p{N} ._-]|^\\.", "_");
        if (!tags.add(tag)) {
            throw new TenonException(
                    "the key " + key.describe(batch, row) + " would share the file tag " + tag + " with another");
        }
        return fileName().replaceFirst("#+", tag);
    }

    private static String numbered(String name, String signs, long number) {
        return Pattern.compile(signs)
                .matcher(name)
                .replaceFirst(
                        found -> String.format(Locale.ROOT, "%0" + found.group().length() + "d", number));
    }

    /** Holds back the last record's delimiter if that is not to be written. */
    private final class OpenFile {
        private final FlatFormatter formatter;
        private final Supplier<FileOutput> opener;
        private final byte[] missingEnd;
        private final boolean needsHeader;
        private @Nullable FileOutput out;
        private final byte[] heldBack = spec.skipsLastEnd ? spec.formatter.recordEnd() : new byte[0];
        private boolean started;

        OpenFile(Path file) {
            FileOutput.Target target =
                    new FileOutput.Target(file, spec.target.charset(), spec.target.append(), spec.target.endless());
            FlatLayout layout = spec.formatter.layout();
            boolean holdsBytes = layout.slots().stream()
                    .anyMatch(slot -> layout.schema().field(slot.field()).type() == FieldType.BYTE);
            EarlierText earlier = EarlierText.of(target, spec.charset, holdsBytes);
            try {
                formatter = earlier.isBlank()
                        ? spec.formatter
                        : spec.formatter.withLayout(FlatHeader.continuing(layout, earlier.start(), spec.header));
            } catch (IOException | TenonException e) {
                throw earlier.refusal(Failures.message(e));
            }
            missingEnd = formatter.encoded(earlier.missingEnd(
                    layout.slots().get(layout.slots().size() - 1).ends()));
            needsHeader = spec.header && earlier.isBlank();
            opener = () -> FileOutput.after(earlier, target, context);
        }

        /** One batch can reach thousands of files, so each is opened only when its text is ready. */
        FileOutput open() {
            if (out == null) {
                out = opener.get();
                out.write(ByteBuffer.wrap(missingEnd));
                if (needsHeader) {
                    write(formatter.header());
                }
            }
            return requireNonNull(out);
        }

        void write(byte[] records) {
            FileOutput opened = open();
            opened.write(ByteBuffer.wrap(heldBack, 0, started ? heldBack.length : 0));
            opened.write(ByteBuffer.wrap(records, 0, records.length - heldBack.length));
            started = true;
        }

        void close() {
            if (out != null) {
                out.close();
            }
        }
    }
}
