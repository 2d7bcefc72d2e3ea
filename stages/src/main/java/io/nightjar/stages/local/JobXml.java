package io.nightjar.stages.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.hadoop.conf.Configuration;

/** Writes a job's settings, without the DOM and the XSLT engine that Hadoop would build for it. */
final class JobXml {
  private JobXml() {}

  static byte[] of(Configuration settings) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartElement("configuration");
      for (Map.Entry<String, String> setting : settings) {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", setting.getKey());
        xml.writeAttribute("value", setting.getValue());
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text.toString().getBytes(UTF_8);
  }
}
