#pragma once

#include "storage/device/device.h"

#include <QStringList>

namespace skein::crystal {

/// The graphs of one data directory: the default one at its root, and the others under graphs/. Each is a store.
class NamedGraphs {
public:
    /// From the path of any of them.
    NamedGraphs(Device device, const QString& graphPath);

    /// Empty for the default graph.
    QString nameOf(const QString& graphPath) const { return graphPath == m_root ? QString() : fileNameOf(graphPath); }
    QString pathOf(const QString& name) const { return name.isEmpty() ? m_root : m_root + "/graphs/" + name; }
    const QString& root() const { return m_root; }
    Result<QStringList> names() const;

    Status create(const QString& name) const;
    Status rename(const QString& name, const QString& newName) const;
    /// Returns where its files are kept.
    Result<QString> remove(const QString& name) const;

private:
    Status checkFree(const QString& name) const;
    /// So that no edit waiting on this device stays behind.
    Status publishAndMove(const QString& name, const QString& target) const;

    Device m_device;
    QString m_root;
};

/// By content. An empty directory counts only as a named graph of another.
bool isCrystalDirectory(FileSystem& files, const QString& path);

} // namespace skein::crystal
