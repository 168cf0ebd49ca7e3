#include "window/panel_list.h"

#include "access/access_panel.h"
#include "agents/agents_panel.h"
#include "compare/compare_panel.h"
#include "counters/counters_panel.h"
#include "editor/editor_panel.h"
#include "history/history_panel.h"
#include "judge/judge_panel.h"
#include "lesson/lesson_panel.h"
#include "lesson/quiz_panel.h"
#include "notes/notes_panel.h"
#include "plan/plan_panel.h"
#include "population/candidates_panel.h"
#include "population/population_chart.h"
#include "prompt_memory/packing_panel.h"
#include "review/review_panel.h"
#include "roofline/roofline_panel.h"
#include "session/selection.h"
#include "session/session.h"
#include "source/assembly_panel.h"
#include "timeline/timeline_panel.h"
#include "verdict/verdict_panel.h"
#include "window/docks.h"
#include "workers/workers_panel.h"

#include <QAction>
#include <QBoxLayout>

namespace warpsmith::ui {
namespace {

using Context = const PanelContext&;

QWidget* inset(QWidget* widget) {
    auto* panel = new QWidget;
    panelLayout(panel)->addWidget(widget);
    return panel;
}

std::function<QWidget*(Context)> counters(CountersPanel::Subject subject) {
    return [subject](Context c) {
        auto* choice = c.docks.findChild<KernelChoice*>();
        return new CountersPanel(choice ? *choice : *new KernelChoice(c.selection, &c.docks),
                                 subject);
    };
}

QWidget* makeVerdict(Context c) {
    auto* verdict = new VerdictPanel(c.selection);
    QObject::connect(&c.session, &Session::problem, verdict, &VerdictPanel::noteProblem);
    QObject::connect(&c.session, &Session::stateChanged, verdict,
                     [verdict, &session = c.session] { verdict->setBusy(!session.idle()); });
    return inset(verdict);
}

QWidget* makeQuiz(Context c) {
    auto* panel = new QuizPanel(c.session, c.selection);
    if (lesson::carriesLesson(*c.session.task())) {
        // Whatever was left in front, such as Accesses, may answer it. Its dock is not made yet.
        QMetaObject::invokeMethod(
            panel, [&docks = c.docks] { docks.raisePanel("quiz"); }, Qt::QueuedConnection);
    }
    return panel;
}

QWidget* makeLesson(Context c) {
    auto* panel = new LessonPanel(c.session, c.selection);
    const auto markStale = [panel, &editor = c.editor] { panel->setEdited(editor.edited()); };
    QObject::connect(&c.editor, &EditorPanel::shownChanged, panel, markStale);
    markStale();
    return panel;
}

QWidget* makeSource(Context c) {
    QObject::connect(&c.editor, &EditorPanel::wantsAttention, &c.docks,
                     [&docks = c.docks] { docks.raisePanel("source"); });
    return &c.editor;
}

QWidget* makeAssembly(Context c) {
    auto* panel = new AssemblyPanel(c.session, c.editor);
    QObject::connect(panel, &AssemblyPanel::wantsAttention, &c.docks,
                     [&docks = c.docks] { docks.raisePanel("assembly"); });
    // Opening it by its command, which is made later, asks for a listing. A saved layout does not.
    QTimer::singleShot(0, panel, [panel, &docks = c.docks] {
        QObject::connect(docks.findChild<QAction*>("assemblyPanel"), &QAction::triggered, panel,
                         &AssemblyPanel::begin);
    });
    return panel;
}

QWidget* makeNotes(Context c) {
    auto* notes = new NotesPanel(c.session, c.selection, c.preferences);
    QObject::connect(notes, &NotesPanel::wantsAttention, &c.docks,
                     [&docks = c.docks] { docks.raisePanel("notes"); });
    return notes;
}

} // namespace

std::vector<PanelEntry> PanelList::entries() {
    using enum Layout;
    std::vector<PanelEntry> list;

    list.push_back({.name = "lesson",
                    .title = tr("Lesson"),
                    .place = Place::Lesson,
                    .key = "Ctrl+0",
                    .make = makeLesson,
                    .wanted = [](Context c) { return lesson::carriesLesson(*c.session.task()); }});
    list.push_back({.name = "progress",
                    .title = tr("Progress"),
                    .place = Place::Progress,
                    .key = "Ctrl+1",
                    .make = [](Context c) { return inset(new PopulationChart(c.selection)); },
                    .openIn = {Tuning, Reviewing}});
    list.push_back({.name = "candidates",
                    .title = tr("Candidates"),
                    .place = Place::Candidates,
                    .key = "Ctrl+2",
                    .make = [](Context c) { return new CandidatesPanel(c.selection); }});
    list.push_back({.name = "steps",
                    .title = tr("Steps"),
                    .place = Place::Steps,
                    .key = "Ctrl+3",
                    .make = [](Context c) { return new HistoryPanel(c.selection); },
                    .openIn = {Tuning, Reviewing}});

    list.push_back({.name = "source",
                    .title = tr("Source"),
                    .place = Place::Source,
                    .key = "Ctrl+4",
                    .make = makeSource});
    list.push_back({.name = "assembly",
                    .title = tr("PTX and SASS"),
                    .place = Place::BesideSource,
                    .key = "Alt+8",
                    .make = makeAssembly,
                    .openIn = {}});

    list.push_back({.name = "review",
                    .title = tr("Review"),
                    .key = "Alt+1",
                    .make = [](Context c) { return new ReviewPanel(c.session, c.selection); },
                    .openIn = {Tuning, Reviewing}});
    list.push_back({.name = "agents",
                    .title = tr("Agents"),
                    .key = "Alt+2",
                    .make = [](Context c) { return new AgentsPanel(c.session, c.selection); },
                    .openIn = {Tuning, Reviewing}});
    list.push_back({.name = "quiz",
                    .title = tr("You be the Judge"),
                    .key = "Ctrl+J",
                    .make = makeQuiz,
                    .openIn = {Learning},
                    .leadsIn = {Learning}});
    list.push_back({.name = "judgeScore",
                    .title = tr("Judge"),
                    .key = "Alt+9",
                    .make = [](Context c) { return new JudgePanel(c.session, c.selection); },
                    .openIn = {Tuning, Reviewing}});
    list.push_back({.name = "promptMemory",
                    .title = tr("Prompt memory"),
                    .key = "Alt+3",
                    .make = [](Context c) { return new PackingPanel(c.selection, c.memory); },
                    .openIn = {Reviewing}});
    list.push_back(
        {.name = "timeline", .title = tr("Timeline"), .key = "Alt+4", .make = [](Context c) {
             return new TimelinePanel(c.selection);
         }});
    list.push_back(
        {.name = "plan",
         .title = tr("Plan"),
         .key = "Alt+5",
         .make = [](Context c) { return new PlanPanel(c.selection); },
         .wanted = [](Context c) { return c.docks.findChild<PlanPanel*>()->plan() != nullptr; }});
    list.push_back({.name = "compare",
                    .title = tr("Compare"),
                    .key = "Alt+6",
                    .make = [](Context c) { return new ComparePanel(c.session, c.selection); },
                    .wanted = [](Context c) { return c.selection.pinned().has_value(); }});
    list.push_back(
        {.name = "access",
         .title = tr("Accesses"),
         .key = "Alt+7",
         .make = [](Context c) { return new AccessPanel(c.session, c.selection, c.editor); },
         .openIn = {Tuning, Learning}});
    list.push_back({.name = "workers",
                    .title = tr("Workers"),
                    .key = "Ctrl+Shift+W",
                    .make = [](Context c) { return new WorkersPanel(c.session); },
                    .wanted = [](Context c) { return c.session.hasManyWorkers(); }});

    list.push_back({.name = "verdict",
                    .title = tr("Verdict"),
                    .place = Place::Verdict,
                    .key = "Ctrl+5",
                    .make = makeVerdict});
    list.push_back({.name = "notes",
                    .title = tr("Notes"),
                    .place = Place::Verdict,
                    .key = "Alt+0",
                    .make = makeNotes,
                    .openIn = {Reviewing}});

    list.push_back({.name = "counters",
                    .title = tr("Counters"),
                    .place = Place::Counters,
                    .key = "Ctrl+6",
                    .make = counters(CountersPanel::Subject::SpeedOfLight)});
    list.push_back({.name = "roofline",
                    .title = tr("Roofline"),
                    .place = Place::Counters,
                    .key = "Ctrl+7",
                    .make = [](Context c) { return new RooflinePanel(c.selection); }});
    list.push_back({.name = "memory",
                    .title = tr("Memory"),
                    .place = Place::Counters,
                    .key = "Ctrl+8",
                    .make = counters(CountersPanel::Subject::Memory),
                    .leadsIn = {Learning}});
    list.push_back({.name = "occupancy",
                    .title = tr("Occupancy"),
                    .place = Place::Counters,
                    .key = "Ctrl+9",
                    .make = counters(CountersPanel::Subject::Occupancy)});
    return list;
}

} // namespace warpsmith::ui
