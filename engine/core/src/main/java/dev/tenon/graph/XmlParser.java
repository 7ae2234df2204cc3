package dev.tenon.graph;

import dev.tenon.data.Values;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** Builds the tree of an XML document from the JDK parser's events. */
final class XmlParser extends DefaultHandler2 {
    private static final int MAX_ELEMENTS = 250_000;

    private record Open(String name, Map<String, String> attributes, Element.Position at, List<Content> content) {}

    private final StartTags tags;
    private final Deque<Open> open = new ArrayDeque<>();
    private final List<Content> document = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private @Nullable Locator locator;
    private int rootIndex;
    private int elements;

    private XmlParser(String xml) {
        tags = new StartTags(xml);
    }

    /** The document, whatever its root element is called. */
    static Graph parse(String source) {
        SourceFiles.requireSize(source.length());
        String xml = SourceFiles.withoutMark(source);
        XmlParser handler = new XmlParser(xml);
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            SAXParser parser = factory.newSAXParser();
            parser.getXMLReader().setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            parser.getXMLReader().setFeature("http://xml.org/sax/features/external-general-entities", false);
            parser.getXMLReader().setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
            parser.setProperty("http://xml.org/sax/properties/declaration-handler", handler);
            parser.parse(new InputSource(new StringReader(xml)), handler);
        } catch (SAXParseException e) {
            throw new GraphFormatException(e.getLineNumber(), "the XML is not well formed: " + e.getMessage());
        } catch (SAXException | IOException e) {
            throw handler.refusal("the XML is not well formed: " + e.getMessage());
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
        List<Content> all = handler.document;
        int root = handler.rootIndex;
        return new Graph(all.subList(0, root), (Element) all.get(root), all.subList(root + 1, all.size()));
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
        if (open.size() == GraphReader.MAX_DEPTH) {
            throw refusal("elements are nested deeper than the limit of " + GraphReader.MAX_DEPTH);
        }
        if (++elements > MAX_ELEMENTS) {
            throw refusal("the file has more than the limit of " + MAX_ELEMENTS + " elements");
        }
        endText();
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            values.put(attributes.getQName(i), attributes.getValue(i));
        }
        open.push(new Open(name, values, tags.next(), new ArrayList<>()));
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        endText();
        Open done = open.pop();
        rootIndex = document.size();
        siblings().add(new Element(done.name(), done.attributes(), done.content(), done.at()));
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void comment(char[] characters, int start, int length) {
        endText();
        siblings().add(new Content.Comment(new String(characters, start, length)));
    }

    @Override
    public void processingInstruction(String target, String data) {
        endText();
        siblings().add(new Content.Instruction(target, data));
    }

    @Override
    public void internalEntityDecl(String name, String value) {
        throw entityRefusal(name);
    }

    @Override
    public void externalEntityDecl(String name, String publicId, String systemId) {
        throw entityRefusal(name);
    }

    @Override
    public void skippedEntity(String name) {
        throw entityRefusal(name);
    }

    private GraphFormatException entityRefusal(String name) {
        return refusal("XML entities such as " + Values.quoted(name) + " are not supported; use a parameter");
    }

    private GraphFormatException refusal(String message) {
        return new GraphFormatException(locator == null ? 1 : locator.getLineNumber(), message);
    }

    private List<Content> siblings() {
        return open.isEmpty() ? document : open.getFirst().content();
    }

    private void endText() {
        if (!text.isEmpty()) {
            siblings().add(new Content.Text(text.toString()));
            text.setLength(0);
        }
    }
}
