package io.nightjar.stages.hadoop;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Hides Hadoop's XML files from the configurations that Hadoop makes for itself.
 *
 * <p>A configuration finds them through the context class loader of the thread that made it, and
 * threads inherit that loader. Parsing and copying the thousand defaults, several times a task,
 * would be most of what a small local job costs.
 */
public final class BareClassLoader extends ClassLoader {
  private static final BareClassLoader INSTANCE = new BareClassLoader();

  private static final URL CORE_DEFAULTS = BareClassLoader.class.getResource("bare-default.xml");

  private BareClassLoader() {
    super(BareClassLoader.class.getClassLoader());
  }

  /** Makes this the thread's context class loader until the scope is closed. */
  public static ClassLoaderScope enter() {
    return new ClassLoaderScope(INSTANCE);
  }

  @Override
  public @Nullable URL getResource(String name) {
    if (name.equals("core-default.xml")) {
      return CORE_DEFAULTS;
    }
    return name.endsWith("-default.xml") || name.endsWith("-site.xml")
        ? null
        : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    // The JDK would search every jar for another XML writer each time that it needs one.
    return name.startsWith("META-INF/services/javax.xml.")
        ? Collections.emptyEnumeration()
        : super.getResources(name);
  }
}
