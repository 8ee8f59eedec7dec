#include "tests/support/sandbox.h"

#include "storage/exchange/element_lines.h"
#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"
#include "tests/support/put.h"

#include <QDirIterator>

namespace skein::test {

void must(const Status& status)
{
    if (!status)
        qFatal("%s", qUtf8Printable(status.error().text()));
}

QString Sandbox::path(const QString& relative) const
{
    return QDir(QFileInfo(m_root.path()).canonicalFilePath()).filePath(relative);
}

Device Sandbox::device(const QString& name) const
{
    Device device;
    device.appDataRoot = path("devices/" + name);
    device.machineId = name;
    return device;
}

std::unique_ptr<Store> Sandbox::create(const QString& store, int version) const
{
    return must(Store::create(path(store), {device(), {}, version}));
}

std::unique_ptr<Store> Sandbox::createAs(const QString& format, const QString& store) const
{
    return must(Store::create(path(store), {.device = device(), .format = format}));
}

std::unique_ptr<Store> Sandbox::open(const QString& store, const QString& deviceName) const
{
    return must(Store::open(path(store), {device(deviceName)}));
}

void Sandbox::write(const QString& relative, const QByteArray& bytes) const
{
    QDir().mkpath(parentOf(path(relative)));
    QFile file(path(relative));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Could not write %s", qUtf8Printable(relative));
}

QByteArray Sandbox::read(const QString& relative) const
{
    QFile file(path(relative));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void Sandbox::copy(const QString& from, const QString& to) const
{
    for (const auto& [name, bytes] : files(from).toStdMap()) {
        if (!QFile::exists(path(to + u'/' + name)) || read(to + u'/' + name) != bytes)
            write(to + u'/' + name, bytes);
    }
}

void Sandbox::remove(const QString& relative) const
{
    if (!(QFileInfo(path(relative)).isDir() ? QDir(path(relative)).removeRecursively() : QFile::remove(path(relative))))
        qFatal("Could not remove %s", qUtf8Printable(relative));
}

void Sandbox::move(const QString& from, const QString& to) const
{
    QDir().mkpath(parentOf(path(to)));
    if (!QDir().rename(path(from), path(to)))
        qFatal("Could not move %s", qUtf8Printable(from));
}

QMap<QString, QByteArray> Sandbox::files(const QString& relative) const
{
    QMap<QString, QByteArray> found;
    const QDir root(path(relative));
    for (QDirIterator it(root.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); it.hasNext();) {
        const QString file = it.next();
        found[root.relativeFilePath(file)] = read(file);
    }
    return found;
}

ChangeSet lines(QString text)
{
    return must(parseElementLines(text.replace(u'\'', u'"').toStdString(), "test")).changes;
}

ChangeSet sketch(const QString& text)
{
    ChangeSet changes;
    for (const QString& word : text.split(u' ', Qt::SkipEmptyParts)) {
        const QStringList ends = word.split(u'>');
        for (const QString& node : ends)
            putNode(changes, node.toStdString(), Content().set(keys::name(), Value::text(node.toStdString())));
        if (ends.size() == 2)
            putEdge(changes, word.toStdString(), "LINKS_TO", ends[0].toStdString(), ends[1].toStdString());
    }
    return changes;
}

Commit save(Store& store, ChangeSet changes, const char* author)
{
    Commit commit = must(store.commit(std::move(changes), Name(author)));
    must(store.publish({}));
    return commit;
}

Commit setValue(Store& store, const char* node, const char* key, const QString& json, const char* author)
{
    const SnapshotPtr graph = store.snapshot();
    const Value value = LineParser::parseValue(QString(json).replace(u'\'', u'"').toStdString()).value_or(Value());
    ChangeSet changes;
    putNode(changes, node, Content(graph->content(graph->find(Kind::Node, node))).set(Name(key), value));
    return save(store, std::move(changes), author);
}

Commit removeNode(Store& store, const char* node, const char* author)
{
    ChangeSet changes;
    changes.remove(Kind::Node, node);
    return save(store, std::move(changes), author);
}

QString dump(const Snapshot& graph)
{
    std::string text;
    must(writeElementLines(graph, graphKinds, [&](std::string_view piece) {
        text += piece;
        return Status();
    }));
    return toQString(text);
}

QString ids(const Snapshot& graph, Kind kind)
{
    QStringList found;
    graph.forEachLive(kind, [&](const Version& version) { found << toQString(graph.id({kind, version.element})); });
    found.sort();
    return found.join(u' ');
}

QString valueOf(const Snapshot& graph, const char* node, const char* key)
{
    const ElementRef element = graph.find(Kind::Node, node);
    const auto value = graph.isLive(element) ? graph.content(element).find(Name(key)) : std::nullopt;
    return value ? toQString(json::toText(*value)) : QString();
}

QStringList noticeCodes(const Store& store)
{
    QStringList codes;
    for (const Notice& notice : store.notices())
        codes << notice.codeName();
    codes.sort();
    codes.removeDuplicates();
    return codes;
}

QString projectPath(const QString& relative)
{
    return QStringLiteral(SKEIN_PROJECT "/") + relative;
}

QString sharedPath(const QString& relative)
{
    return QDir::cleanPath(QStringLiteral(SKEIN_PROJECT "/../shared"
                                                        "/") +
                           relative);
}

} // namespace skein::test
