#pragma once

#include "ui/theme.h"

#include <QWidget>

#include <functional>
#include <map>

namespace skein {

struct BannerMessage {
    theme::Tone tone = theme::Tone::Plain;
    QString text;
    std::vector<std::pair<QString, std::function<void()>>> buttons = {};
    bool canDismiss = true;
};

/// Messages above the canvas, one for each topic. A dismissed one returns only if its text changes.
class BannerStack : public QWidget {
    Q_OBJECT

public:
    explicit BannerStack(QWidget* parent = nullptr);

    void post(const QString& topic, const BannerMessage& message);
    void withdraw(const QString& topic);
    void withdrawAll();
    /// Empty if nothing is showing on that topic.
    QString textOf(const QString& topic) const;

private:
    std::map<QString, std::pair<QString, QWidget*>> m_banners;
};

} // namespace skein
