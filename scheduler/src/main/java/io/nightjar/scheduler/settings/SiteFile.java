package io.nightjar.scheduler.settings;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.storage.Tokens;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSSerializer;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Changes settings in a Hadoop configuration file, and keeps its other settings and comments. */
public final class SiteFile {
  private SiteFile() {}

  /** Readers see the old file or the new one, never a part. A missing file is made. */
  public static void set(Path file, Map<String, String> settings) throws IOException {
    boolean exists = Files.exists(file);
    Path target = exists ? file.toRealPath() : file;
    Document document =
        parse(
            exists
                ? new InputSource(target.toUri().toString())
                : new InputSource(new StringReader("<configuration>\n</configuration>")));
    settings.forEach((key, value) -> setProperty(document, key, value));
    Path written = target.resolveSibling("." + target.getFileName() + "." + Tokens.next());
    try {
      if (exists) {
        Files.copy(target, written, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.writeString(
          written,
          print(document),
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(written);
    }
  }

  private static Document parse(InputSource source) throws IOException {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setExpandEntityReferences(false);
      return factory.newDocumentBuilder().parse(source);
    } catch (ParserConfigurationException | SAXException e) {
      throw new UserException(source.getSystemId() + " cannot be read: " + e.getMessage(), e);
    }
  }

  private static void setProperty(Document document, String key, String value) {
    Element property = document.createElement("property");
    property.appendChild(document.createElement("name")).setTextContent(key);
    property.appendChild(document.createElement("value")).setTextContent(value);
    boolean found = false;
    NodeList properties = document.getElementsByTagName("property");
    for (int index = 0; index < properties.getLength(); index++) {
      Element old = (Element) properties.item(index);
      Node oldName = old.getElementsByTagName("name").item(0);
      Node oldValue = old.getElementsByTagName("value").item(0);
      if (oldName != null && oldValue != null && oldName.getTextContent().strip().equals(key)) {
        oldValue.setTextContent(value);
        found = true;
      }
    }
    if (!found) {
      Element root = document.getDocumentElement();
      root.appendChild(document.createTextNode("  "));
      root.appendChild(property);
      root.appendChild(document.createTextNode("\n"));
    }
  }

  /** A document keeps no line breaks outside its root, so its parts are printed one by one. */
  private static String print(Document document) {
    LSSerializer serializer =
        ((DOMImplementationLS) document.getImplementation()).createLSSerializer();
    serializer.getDomConfig().setParameter("xml-declaration", false);
    StringBuilder text = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (Node node = document.getFirstChild(); node != null; node = node.getNextSibling()) {
      text.append(serializer.writeToString(node)).append('\n');
    }
    return text.toString();
  }
}
