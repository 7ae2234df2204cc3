package dev.tenon.builtin.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.builtin.files.EarlierText;
import dev.tenon.data.Failures;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;

/**
 * The array in a file that is appended to.
 *
 * @param length the characters up to the end of its last element, or of its opening bracket if it has none
 */
record EarlierArray(long length, boolean hasElements) {
    /** Reads the whole file, and fails unless that is one complete array. */
    static EarlierArray of(EarlierText earlier) {
        try (Reader text = earlier.open();
                JsonParser parser = JsonRecords.MAPPER.createParser(text)) {
            parser.nextToken();
            EarlierArray array = new EarlierArray(parser.currentLocation().getCharOffset(), false);
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                parser.skipChildren().finishToken();
                array = new EarlierArray(parser.currentLocation().getCharOffset(), true);
            }
            if (parser.nextToken() != null) {
                throw earlier.refusal("more text follows its array, on line "
                        + parser.currentLocation().getLineNr());
            }
            return array;
        } catch (JsonProcessingException e) {
            throw earlier.refusal("its array is not complete, valid JSON"
                    + (e.getLocation() == null
                            ? ""
                            : " on line " + e.getLocation().getLineNr()));
        } catch (CharacterCodingException e) {
            throw earlier.otherCharset();
        } catch (IOException e) {
            throw earlier.refusal(Failures.reason(e));
        }
    }
}
