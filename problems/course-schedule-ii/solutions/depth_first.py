# Lists each course after all that it needs. Meeting a course on the current path means a cycle.
class Solution:
    def findOrder(self, numCourses: int, prerequisites: List[List[int]]) -> List[int]:
        needs = [[] for _ in range(numCourses)]
        for course, needed in prerequisites:
            needs[course].append(needed)
        NEW, ON_PATH, LISTED = range(3)
        state = [NEW] * numCourses
        order = []
        for start in range(numCourses):
            path = [start] if state[start] == NEW else []
            while path:
                course = path[-1]
                state[course] = ON_PATH
                if not needs[course]:
                    state[course] = LISTED
                    order.append(path.pop())
                    continue
                needed = needs[course].pop()
                if state[needed] == ON_PATH:
                    return []
                if state[needed] == NEW:
                    path.append(needed)
        return order
