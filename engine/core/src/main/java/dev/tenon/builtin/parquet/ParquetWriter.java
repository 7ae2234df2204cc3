package dev.tenon.builtin.parquet;

import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.WrittenFile;
import dev.tenon.data.Schema;
import java.nio.file.Path;
import org.apache.parquet.format.CompressionCodec;

/** Writes a Parquet file. */
public final class ParquetWriter implements Component {
    private static final Attribute COMPRESSION = Attribute.of(
                    "compression",
                    "Compression",
                    Attribute.Kind.CHOICE,
                    "snappy is the fastest; zstd and gzip make smaller files.")
            .byDefault("snappy")
            .choice("snappy", "Snappy")
            .choice("zstd", "Zstandard")
            .choice("gzip", "gzip")
            .choice("none", "None");

    private static final Declaration DECLARATION = Declaration.of(
                    "PARQUET_WRITER",
                    "Parquet writer",
                    Declaration.Group.WRITE,
                    "Writes a typed, compressed column for each field.")
            .inputs(Port.required("rows"))
            .attributes(FileAttributes.OUTPUT, COMPRESSION)
            .words("columnar", "spark", "pandas", "export", "save", "output")
            .endings("parquet")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Path file = FileAttributes.output(binder.settings());
        CompressionCodec codec =
                switch (binder.settings().choice(COMPRESSION)) {
                    case "zstd" -> CompressionCodec.ZSTD;
                    case "gzip" -> CompressionCodec.GZIP;
                    case "none" -> CompressionCodec.UNCOMPRESSED;
                    default -> CompressionCodec.SNAPPY;
                };
        Schema schema = binder.input(0);
        return Binding.of(context -> new ParquetWriteOperator(file, schema, codec, context))
                .writes(new WrittenFile(file, false, ""))
                .collects(0)
                .spreads(how -> how.ignoringOrder(0, true));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }
}
