#pragma once

#include <QStringList>
#include <QTranslator>
#include <QWidget>

namespace skein::test {

/// While it lives, each of Skein's translatable strings starts with an invisible mark.
class MarkingTranslator : public QTranslator {
public:
    MarkingTranslator();
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char*, int) const override;
};

/// What is in sight and clipped, nameless to a screen reader, or not marked although a MarkingTranslator lives.
/// With SKEIN_SCREENSHOTS set to a directory, it also saves the window's picture there under that name.
QStringList blemishesIn(QWidget& window, const QString& name);

} // namespace skein::test
