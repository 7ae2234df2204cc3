package dev.tenon.component.resources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.component.KeyText;
import dev.tenon.data.Batch;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.FileVersion;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.NullValues;
import dev.tenon.flat.FieldText;
import dev.tenon.flat.FlatHeader;
import dev.tenon.flat.FlatLayout;
import dev.tenon.flat.FlatParser;
import dev.tenon.flat.FlatSplitter;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import dev.tenon.language.Resources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** What one node's graph offers to its code. */
public final class GraphResources implements Resources {
    private static final int LONGEST_IMPORT = 4_000_000;

    private final Graph graph;
    private final Project project;
    private final Charset charset;

    /** @param charset that of imported files */
    public GraphResources(Graph graph, Project project, Charset charset) {
        this.graph = graph;
        this.project = project;
        this.charset = charset;
    }

    @Override
    public Optional<Schema> metadata(String name) {
        Optional<Schema> byId = Optional.empty();
        for (String id : project.schemaIds()) {
            Schema schema = project.schema(id);
            if (schema.name().equals(name)) {
                return Optional.of(schema);
            }
            byId = id.equals(name) ? Optional.of(schema) : byId;
        }
        return byId;
    }

    @Override
    public Optional<Counter> sequence(String name) {
        return find("Sequence", name).map(element -> {
            String file = setting(element, "fileURL");
            return new Counter(
                    element.setting("id"),
                    number(element, "start", 0),
                    number(element, "step", 1),
                    file.isEmpty() ? null : project.resolve(file));
        });
    }

    @Override
    public Optional<Table> lookupTable(String name) {
        return find("LookupTable", name).map(element -> {
            String type = setting(element, "type");
            if (!type.isEmpty() && !type.equals("simpleLookup")) {
                throw new TenonException(
                        "lookup table " + name + " has the type " + type + ", but only simpleLookup is supported");
            }
            Schema schema = project.schema(setting(element, "metadata"));
            List<Integer> key = KeyText.parse(setting(element, "key")).stream()
                    .flatMap(List::stream)
                    .map(item -> keyField(name, schema, item.left().name()))
                    .toList();
            if (key.isEmpty()) {
                throw new TenonException("lookup table " + name + " needs a key");
            }
            return new Table(
                    element.setting("id"),
                    schema,
                    key,
                    Boolean.parseBoolean(setting(element, "keyDuplicates")),
                    () -> contents(element, schema));
        });
    }

    @Override
    public Optional<Entry> dictionaryEntry(String name) {
        return graph.globals("Dictionary").stream()
                .flatMap(dictionary -> dictionary.children("Entry").stream())
                .filter(entry -> entry.setting("name").equals(name))
                .findFirst()
                .map(entry -> {
                    String type = setting(entry, "type");
                    Field field = Field.of(
                            name,
                            FieldType.named(type)
                                    .orElseThrow(() -> new TenonException("dictionary entry " + name + " has the type "
                                            + type + ", which is not supported")));
                    String text = project.expand(entry.setting("dictval.value"));
                    try {
                        return new Entry(
                                field,
                                new FieldText(
                                                field.type() == FieldType.DECIMAL ? Field.anyDecimal(name) : field,
                                                Schema.of("", List.of()),
                                                "")
                                        .parse(text));
                    } catch (TenonException e) {
                        throw new TenonException(
                                "dictionary entry " + name + ": " + Values.quoted(text) + " " + e.getMessage(), e);
                    }
                });
    }

    /** The ids of the graph's lookup tables. */
    public List<String> lookupTables() {
        return graph.globals("LookupTable").stream()
                .map(element -> element.setting("id"))
                .toList();
    }

    @Override
    public String resolveParameters(String text) {
        return project.expandCode(text);
    }

    @Override
    public Path projectFolder() {
        return project.folder();
    }

    @Override
    public String importedCode(String url) {
        Path file = project.resolve(url);
        try {
            if (Files.exists(file) && (!Files.isRegularFile(file) || Files.size(file) > LONGEST_IMPORT)) {
                throw new TenonException(file + " is not a file of code, or is too large for one");
            }
            return project.expandCode(Files.readString(file, charset));
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }

    private Optional<Element> find(String kind, String name) {
        return graph.global(kind, name)
                .map(this::linked)
                .or(() -> graph.globals(kind).stream()
                        .map(this::linked)
                        .filter(element -> element.setting("name").equals(name))
                        .findFirst());
    }

    /** With the settings of the properties file that the element links to, if it does. */
    private Element linked(Element element) {
        String url = setting(element, element.name().equals("Sequence") ? "seqConfig" : "lookupConfig");
        if (url.isEmpty()) {
            return element;
        }
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(project.resolve(url))) {
            properties.load(in);
        } catch (IOException e) {
            throw Failures.reading(project.resolve(url), e);
        }
        Element merged = element;
        for (String name : properties.stringPropertyNames()) {
            merged =
                    element.setting(name).isEmpty() ? merged.withAttribute(name, properties.getProperty(name)) : merged;
        }
        return merged;
    }

    private List<Batch> contents(Element table, Schema schema) {
        String url = setting(table, "fileURL");
        String data = project.expandCode(table.setting("data"));
        if (url.isEmpty() && data.isBlank()) {
            return List.of();
        }
        String place = url.isEmpty()
                ? "the data of lookup table " + table.setting("id")
                : project.resolve(url).toString();
        try {
            Charset stored = url.isEmpty() || setting(table, "charset").isEmpty()
                    ? UTF_8
                    : Charset.forName(setting(table, "charset"));
            FlatLayout layout =
                    FlatLayout.of(schema, FlatLayout.storedFields(schema), FlatLayout.quotes(schema, "", ""), "");
            byte[] text = (url.isEmpty() ? data : readWhole(project.resolve(url), stored)).getBytes(UTF_8);
            FlatSplitter splitter = new FlatSplitter(
                    layout, new ByteArrayInputStream(text), new FlatSplitter.Options(true, false, false, ""));
            FlatHeader header = new FlatHeader(layout);
            splitter.skip(url.isEmpty() ? 0 : layout.headerRows(), header);
            FlatLayout arranged = arranged(header, place);
            splitter.rearrange(arranged);
            FlatParser parser = new FlatParser(arranged, stored, FlatParser.Trimming.BY_FIELD, NullValues.NONE);
            List<Batch> batches = new ArrayList<>();
            for (FlatSplitter.Block block = splitter.next(Batch.ROWS);
                    block.size() > 0;
                    block = splitter.next(Batch.ROWS)) {
                FlatParser.Parsed parsed = parser.parse(block);
                if (!parsed.problems().isEmpty()) {
                    FlatParser.Problem problem = parsed.problems().get(0);
                    throw new TenonException(place + ", line " + problem.line()
                            + (problem.field().isEmpty() ? "" : ", field " + Values.quoted(problem.field())) + ": "
                            + problem.message());
                }
                batches.add(parsed.batch());
            }
            return batches;
        } catch (IOException e) {
            throw Failures.reading(place, e);
        }
    }

    private static String readWhole(Path file, Charset charset) throws IOException {
        FileVersion version = FileVersion.of(file);
        String text = Files.readString(file, charset);
        version.requireUnchanged();
        return text;
    }

    private static FlatLayout arranged(FlatHeader header, String place) throws IOException {
        try {
            return header.arranged();
        } catch (TenonException e) {
            throw new TenonException(place + ", " + e.getMessage(), e);
        }
    }

    private static int keyField(String table, Schema schema, String name) {
        if (schema.indexOf(name) < 0) {
            throw new TenonException("lookup table " + table + " has no field " + Values.quoted(name)
                    + Names.didYouMean(name, schema.names()));
        }
        return schema.indexOf(name);
    }

    private String setting(Element element, String name) {
        return project.expand(element.setting(name)).strip();
    }

    private long number(Element element, String name, long otherwise) {
        String text = setting(element, name);
        if (!text.matches("|-?\\d{1,18}")) {
            throw new TenonException("sequence " + element.setting("id") + ": " + name + "=" + Values.quoted(text)
                    + " is not a whole number");
        }
        return text.isEmpty() ? otherwise : Long.parseLong(text);
    }
}
