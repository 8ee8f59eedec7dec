#pragma once

#include "storage/store.h"
#include "storage/wording.h"
#include "tests/support/registry.h"

#include <QTemporaryDir>
#include <QTest>

namespace skein::test {

/// The value of a step that a test only builds on. A failure ends the test program with its message.
template <class T>
T must(Result<T> result)
{
    if (!result)
        qFatal("%s", qUtf8Printable(result.error().text()));
    return std::move(*result);
}
void must(const Status& status);

/// A temporary directory with any number of devices in it.
class Sandbox {
public:
    QString path(const QString& relative) const;
    Device device(const QString& name = "laptop") const;
    std::unique_ptr<Store> create(const QString& store = "case", int version = 4) const;
    std::unique_ptr<Store> createAs(const QString& format, const QString& store = "case") const;
    std::unique_ptr<Store> open(const QString& store = "case", const QString& deviceName = "laptop") const;

    void write(const QString& relative, const QByteArray& bytes) const;
    QByteArray read(const QString& relative) const;
    /// Copies the files that `to` lacks or has differently. `from` may be absolute.
    void copy(const QString& from, const QString& to) const;
    void remove(const QString& relative) const;
    void move(const QString& from, const QString& to) const;
    /// The files under a directory, by their paths from it, with their bytes.
    QMap<QString, QByteArray> files(const QString& relative) const;

private:
    QTemporaryDir m_root;
};

/// Lines as `apply` takes them, with single quotes for double ones.
ChangeSet lines(QString text);
/// "a>b b>c d": nodes named by their ids, and edges with ids such as "a>b".
ChangeSet sketch(const QString& text);
/// Commits and publishes.
Commit save(Store& store, ChangeSet changes, const char* author = "");
/// Sets one property of a node, from JSON with single quotes, and publishes.
Commit setValue(Store& store, const char* node, const char* key, const QString& json, const char* author = "");
Commit removeNode(Store& store, const char* node, const char* author = "");
QString dump(const Snapshot& graph);
/// The sorted ids of the live elements, separated by spaces.
QString ids(const Snapshot& graph, Kind kind = Kind::Node);
/// A node's property as JSON; empty if the node or the property is absent.
QString valueOf(const Snapshot& graph, const char* node, const char* key);
QStringList noticeCodes(const Store& store);

QString projectPath(const QString& relative);
QString sharedPath(const QString& relative);

#define SKEIN_NEED_SHARED_DATA()                                                                                       \
    if (!QFile::exists(sharedPath("README.md"))) {                                                                     \
        QVERIFY2(qEnvironmentVariableIsEmpty("SKEIN_CI"), "../shared is missing");                                     \
        QSKIP("This needs the test data in ../shared.");                                                               \
    }

} // namespace skein::test
