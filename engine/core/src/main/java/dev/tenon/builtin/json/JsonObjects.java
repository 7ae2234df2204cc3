package dev.tenon.builtin.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.builtin.files.Charsets;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.RowSource;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.Spaces;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The values of one file: the elements of its array, or those that follow each other, as in JSON Lines. */
abstract class JsonObjects implements Closeable {
    final Path file;
    long line;

    JsonObjects(Path file) {
        this.file = file;
    }

    /** @param recordsAt where the array is within the file's object; empty if the file holds the records themselves */
    static JsonObjects open(FilePart file, Charset charset, JsonPointer recordsAt, boolean byLine) throws IOException {
        return byLine ? new Lines(file, charset) : new Document(file, charset, recordsAt);
    }

    /** Null if there is no further value, or none yet. */
    abstract @Nullable JsonNode next(boolean complete) throws IOException;

    /** A parser's complaint without its note on the source. */
    static String reason(JsonProcessingException e) {
        return (e instanceof StreamConstraintsException ? "" : "not valid JSON: ")
                + e.getOriginalMessage()
                        .replaceFirst(
                                "(?s) \\((start marker|for \\w+ starting) at .*|: enable `.*| \\(not recognized as one since.*|, from `[^`]*`",
                                "");
    }

    /** Refuses a record that would fill the heap as a tree. */
    private static final class OneRecord extends JsonParserDelegate {
        private static final int MOST_TOKENS = 2_000_000;

        private int tokens;

        OneRecord(JsonParser parser) {
            super(parser);
        }

        @Override
        public @Nullable JsonToken nextToken() throws IOException {
            if (++tokens > MOST_TOKENS) {
                throw new StreamConstraintsException("a record has more than " + MOST_TOKENS
                        + " values, the limit. If it wraps the records, set recordsAt");
            }
            return super.nextToken();
        }
    }

    /** A whole document, in which a fault ends the reading. */
    private static final class Document extends JsonObjects {
        private final Charset charset;
        private final BufferedReader text;
        private final JsonParser parser;
        private final JsonPointer recordsAt;
        private boolean begun;
        private boolean finished;
        private int depth;

        Document(FilePart part, Charset charset, JsonPointer recordsAt) throws IOException {
            super(part.path());
            this.charset = charset;
            this.text = new BufferedReader(new InputStreamReader(part.open(charset), UTF_8.newDecoder()));
            this.parser = JsonRecords.MAPPER.createParser(text);
            this.recordsAt = recordsAt;
        }

        @Override
        @Nullable
        JsonNode next(boolean complete) throws IOException {
            try {
                JsonToken token = finished ? null : begun ? parser.nextToken() : begin();
                for (;
                        token == JsonToken.END_ARRAY || (token == JsonToken.START_ARRAY && depth == 0);
                        token = finished ? null : parser.nextToken()) {
                    depth = token == JsonToken.START_ARRAY ? 1 : 0;
                    finished = depth == 0 && !recordsAt.matches();
                }
                line = parser.currentTokenLocation().getLineNr();
                return token == null ? null : JsonRecords.MAPPER.readTree(new OneRecord(parser));
            } catch (JsonProcessingException e) {
                JsonLocation at = requireNonNullElse(e.getLocation(), parser.currentLocation());
                throw new TenonException(
                        file + ", line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + reason(e), e);
            } catch (CharacterCodingException e) {
                throw Charsets.mismatch(file.toString(), charset);
            }
        }

        private @Nullable JsonToken begin() throws IOException {
            begun = true;
            text.mark(Charsets.START);
            char[] start = new char[Charsets.START];
            Charsets.requirePlausibleStart(file, charset, new String(start, 0, Math.max(0, text.read(start))));
            text.reset();
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            JsonToken token = parser.nextToken();
            while (!recordsAt.matches()
                    && !(token == JsonToken.START_ARRAY
                            && parser.getParsingContext().pathAsPointer().equals(recordsAt))) {
                token = parser.nextToken();
                if (token == null) {
                    throw new TenonException(file + ": there is no array at recordsAt=\"" + recordsAt + "\"");
                }
            }
            return token;
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }

    /** One value a line, so that a bad line can be passed and a growing file followed. */
    private static final class Lines extends JsonObjects {
        private static final int LONGEST_LINE = 32 << 20;

        private final Charset charset;
        private final InputStream in;
        private final byte[] buffer = new byte[1 << 16];
        private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
        private int position;
        private int filled;

        Lines(FilePart part, Charset charset) throws IOException {
            super(part.path());
            this.charset = charset;
            this.in = part.open(charset);
        }

        @Override
        @Nullable
        JsonNode next(boolean complete) throws IOException {
            String text = "";
            try {
                while (text.isBlank()) {
                    if (!readLine() && (!complete || pending.size() == 0)) {
                        return null;
                    }
                    line++;
                    text = Spaces.trim(UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(pending.toByteArray()))
                            .toString());
                    pending.reset();
                    if (line == 1) {
                        Charsets.requirePlausibleStart(file, charset, text);
                    }
                }
                return JsonRecords.MAPPER
                        .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .readTree(text);
            } catch (JsonProcessingException e) {
                throw new RowSource.BadRecord(reason(e), text);
            } catch (CharacterCodingException e) {
                throw Charsets.mismatch(file + ", line " + line, charset);
            }
        }

        /** Adds to the pending line; true once it has its end. */
        private boolean readLine() throws IOException {
            while (true) {
                int from = position;
                while (position < filled && buffer[position] != '\n') {
                    position++;
                }
                pending.write(buffer, from, position - from);
                if (pending.size() > LONGEST_LINE) {
                    throw new TenonException(file + ", line " + (line + 1) + ": the line is longer than "
                            + (LONGEST_LINE >> 20) + " MB, the limit for a record");
                }
                if (position++ < filled) {
                    return true;
                }
                position = 0;
                filled = in.readNBytes(buffer, 0, buffer.length);
                if (filled == 0) {
                    return false;
                }
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
