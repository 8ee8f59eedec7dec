#include "storage/exchange/provenance.h"

namespace skein {

namespace {

struct ProvenanceKeys {
    Name file{"$source"};
    Name row{"$row"};
    Name time{"$imported"};
    Name updates{"$updates"};
};

const ProvenanceKeys& provenanceKeys()
{
    static const ProvenanceKeys names;
    return names;
}

} // namespace

Name keys::spelledHeader()
{
    static const Name key("$header");
    return key;
}

Name keys::spelledBody()
{
    static const Name key("$body");
    return key;
}

bool isProvenanceKey(Name key)
{
    const ProvenanceKeys& names = provenanceKeys();
    return key == names.file || key == names.row || key == names.time || key == names.updates ||
           key == keys::spelledHeader() || key == keys::spelledBody();
}

std::optional<Provenance> Provenance::of(ContentView content)
{
    const ProvenanceKeys& names = provenanceKeys();
    Provenance found;
    for (const auto& [key, value] : content) {
        const std::string_view text = value.kind() == ValueKind::Text ? value.text() : std::string_view();
        if (key == names.file)
            found.file = text;
        else if (key == names.row)
            found.row = value.toInteger();
        else if (key == names.time)
            found.time = text;
        else if (key == names.updates)
            found.updates = text;
    }
    return found.time.empty() ? std::nullopt : std::optional(found);
}

std::string Provenance::identity() const
{
    // A hash, so that the name of a replaced file does not live on in its successor's rows.
    return updates.empty() ? toHex(hashBytes(file, hashBytes(time))) : std::string(updates);
}

ProvenanceWriter::ProvenanceWriter(const Provenance& provenance)
{
    const ProvenanceKeys& names = provenanceKeys();
    for (const auto& [key, text] :
         {std::pair(names.file, provenance.file), {names.time, provenance.time}, {names.updates, provenance.updates}}) {
        if (!text.empty()) {
            packing::putKey(m_shared, key);
            packing::putValue(m_shared, ValueKind::Text, text);
        }
    }
}

ContentView ProvenanceWriter::addTo(ContentView content, int64_t row)
{
    packWithoutProvenance(m_packed, content);
    m_packed += m_shared;
    if (row > 0) {
        packing::putKey(m_packed, provenanceKeys().row);
        packing::putInteger(m_packed, row);
    }
    return ContentView(m_packed);
}

bool isSameButForProvenance(Change a, Change b)
{
    if (a.isSameAs(b))
        return true;
    thread_local std::string first;
    thread_local std::string second;
    a.content = packWithoutProvenance(first, a.content);
    b.content = packWithoutProvenance(second, b.content);
    return a.isSameAs(b);
}

ContentView packWithoutProvenance(std::string& out, ContentView content)
{
    out.assign(content.packed().data(), content.forEachLabel([](Name) {}));
    for (const Property& property : content) {
        if (!isProvenanceKey(property.key)) {
            packing::putKey(out, property.key);
            out += property.value.packed();
        }
    }
    return ContentView(out);
}

} // namespace skein
