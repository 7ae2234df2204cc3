package dev.tenon.builtin.spreadsheet;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.tenon.data.TenonException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * Walks the XML of one part of an .xlsx file. An element is known by its depth and its local name: Strict Open XML has
 * other namespaces, and a name such as {@code numFmt} means something else at another place.
 */
final class XmlPart implements Closeable {
    /** The depth of the root element. */
    static final int ROOT = 1;

    /** The depth of a sheet's rows. */
    private static final int ROW = 3;

    private static final int DEEPEST = 100;

    private final Path file;
    private final PartBytes bytes;
    private final XMLStreamReader xml;
    private int depth;

    XmlPart(Path file, PartBytes bytes) {
        this.file = file;
        this.bytes = bytes;
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        try {
            this.xml = factory.createXMLStreamReader(bytes);
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** Moves to the next child of the open element of this depth. False once that element has ended. */
    boolean nextChildOf(int parent) throws IOException {
        try {
            while (xml.hasNext()) {
                int event = xml.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    enter();
                    if (depth == parent + 1) {
                        return true;
                    }
                } else if (event == XMLStreamConstants.END_ELEMENT && --depth < parent) {
                    if (depth < ROOT) {
                        bytes.checkRest();
                    }
                    return false;
                }
            }
            return false;
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** Moves to the next child that has this name. */
    boolean nextChildOf(int parent, String name) throws IOException {
        while (nextChildOf(parent)) {
            if (name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** The depth of the element that was just reached. */
    int depth() {
        return depth;
    }

    String name() {
        return xml.getLocalName();
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    boolean flag(String name) {
        return attribute(name).strip().matches("1|true");
    }

    /** An attribute that counts from 0. */
    int number(String name, int absent) {
        String text = attribute(name);
        try {
            int number = text.isEmpty() ? absent : Integer.parseInt(text.strip());
            if (number >= 0) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Refused below, as a negative number is.
        }
        throw damaged("has no whole number for " + name + " in a " + name() + " element");
    }

    /** Reads the text of the element, to its end. */
    String text() {
        try {
            depth--;
            return xml.getElementText();
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** Reads a string and its runs, to its end. Phonetic runs only show how the text is pronounced. */
    String richText() throws IOException {
        StringBuilder text = new StringBuilder();
        int string = depth;
        while (nextChildOf(string)) {
            if (name().equals("t")) {
                text.append(text());
            } else if (name().equals("r")) {
                while (nextChildOf(string + 1, "t")) {
                    text.append(text());
                }
            }
        }
        return CellValues.unescaped(text.toString());
    }

    /** Checks the rest of the part for damage, without parsing it. */
    void skipRest() throws IOException {
        bytes.checkRest();
    }

    TenonException damaged(String how) {
        return new TenonException(file + " is damaged: " + bytes.name() + " " + how);
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private void enter() {
        if (++depth <= ROW) {
            bytes.startRow();
        } else if (depth > DEEPEST) {
            throw damaged("nests more than " + DEEPEST + " elements");
        }
    }

    private TenonException malformed(XMLStreamException cause) {
        return new TenonException(file + " is damaged: " + bytes.name() + " is not well-formed XML", cause);
    }
}
