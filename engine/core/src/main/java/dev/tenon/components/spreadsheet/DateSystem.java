package dev.tenon.components.spreadsheet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The day from which a workbook counts. Fastexcel knows only {@code date1904="true"}, where Excel writes "1". */
final class DateSystem {
    private DateSystem() {}

    static boolean startsIn1904(Path workbook) throws IOException {
        try (ZipFile zip = new ZipFile(workbook.toFile())) {
            for (ZipEntry part : zip.stream()
                    .filter(entry -> entry.getName().matches("(?i).*workbook\\d*\\.xml"))
                    .toList()) {
                try (InputStream in = zip.getInputStream(part)) {
                    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
                    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
                    XMLStreamReader xml = factory.createXMLStreamReader(in);
                    while (xml.hasNext()) {
                        if (xml.next() == XMLStreamReader.START_ELEMENT
                                && xml.getLocalName().equals("workbookPr")) {
                            return String.valueOf(xml.getAttributeValue(null, "date1904"))
                                    .strip()
                                    .matches("1|true");
                        }
                    }
                }
            }
            return false;
        } catch (XMLStreamException e) {
            throw new IOException("its workbook part is damaged", e);
        }
    }
}
